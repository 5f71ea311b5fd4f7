import type { Path } from '../../page/curves.js';
import { endOfArc, isBezier, segmentCount, splitArc, TURN } from '../../page/curves.js';
import { pxText } from '../notation.js';

/** The `d` attribute of a path, in pixels. */
export function pathData(path: Path, pxPerMm: number): string {
  if (path.curves) return curvedData(path, pxPerMm);
  const { points, closed } = path;
  let data = `M${pxText(points[0] * pxPerMm)} ${pxText(points[1] * pxPerMm)}`;
  for (let i = 2; i < points.length; i += 2)
    data += `L${pxText(points[i] * pxPerMm)} ${pxText(points[i + 1] * pxPerMm)}`;
  return closed ? `${data}Z` : data;
}

/**
 * A reader works an arc's centre out from its ends. Near a half turn that magnifies their rounding without bound, so
 * arcs go in quarter turns. A flat ellipse magnifies it by the ratio of its axes, and gets that many more digits.
 */
function curvedData(path: Path, pxPerMm: number): string {
  const { points, closed, curves = [] } = path;
  const flattest = curves.reduce(
    (most, curve) => (curve && !isBezier(curve) ? Math.max(most, curve.radiusX / curve.radiusY) : most),
    1,
  );
  const decimals = 3 + Math.round(Math.log10(flattest));
  const px = (lengths: readonly number[]): string => lengths.map((mm) => +(mm * pxPerMm).toFixed(decimals)).join(' ');

  let data = `M${px(points.slice(0, 2))}`;
  for (let segment = 0; segment < segmentCount(path); segment++) {
    const to = (2 * segment + 2) % points.length;
    const end = points.slice(to, to + 2);
    const curve = curves[segment];
    if (!curve) data += to > 0 ? `L${px(end)}` : '';
    else if (isBezier(curve)) data += `C${px([...curve, ...end])}`;
    else {
      const rotationDeg = +((360 * curve.rotationRad) / TURN).toFixed(decimals + 2);
      const command = `A${px([curve.radiusX, curve.radiusY])} ${rotationDeg} 0 ${Number(curve.sweepRad > 0)} `;
      for (const piece of splitArc(curve, TURN / 4).slice(0, -1)) data += command + px(endOfArc(piece));
      data += command + px(end);
    }
  }
  return closed ? `${data}Z` : data;
}
