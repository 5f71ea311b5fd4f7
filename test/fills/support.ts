import { Mesh, MeshStandardMaterial, SRGBColorSpace } from 'three';
import { paintPage } from '../../src/export/raster/page.js';
import { fillsForPage, linesForPage, pagesOf } from '../../src/figure.js';
import { flatten } from '../../src/page/curves.js';
import { leavesOf } from '../../src/page/items.js';
import { laidOut } from '../vector/support.js';

export function part(name, geometry, at = [0, 0, 0], color = [0.8, 0.8, 0.8], material = {}) {
  const mesh = new Mesh(geometry, new MeshStandardMaterial(material));
  mesh.material.color.setRGB(...color, SRGBColorSpace);
  mesh.position.set(...at);
  return Object.assign(mesh, { name });
}

export async function filled(objects, settings = {}) {
  const figure = await laidOut(objects, { size: { width: 400, height: 300 }, ...settings });
  const [drawings, fills] = [await linesForPage(figure, 0), await fillsForPage(figure, 0)];
  const [page] = pagesOf(figure, drawings, undefined, fills);
  const shapes = leavesOf(fills.flat());
  return { ...figure, camera: figure.layout.views[0].camera, drawings, page, shapes };
}

/** As polygons in pixels. */
export const polygonsOf = ({ paths }, { picture }) =>
  paths.map((path) => flatten(path, 0.002 / picture.pxPerMm).map((mm) => mm * picture.pxPerMm));

export function windingAt(polygons, x, y) {
  let winding = 0;
  for (const points of polygons) {
    for (let at = 2; at < points.length; at += 2) {
      const [x0, y0, x1, y1] = [points[at - 2], points[at - 1], points[at], points[at + 1]];
      if (y0 <= y !== y1 <= y && x0 + ((y - y0) * (x1 - x0)) / (y1 - y0) > x) winding += y1 > y0 ? 1 : -1;
    }
  }
  return winding;
}

export function areaOf(polygons) {
  let twice = 0;
  for (const p of polygons) for (let at = 2; at < p.length; at += 2) twice += p[at - 2] * p[at + 1] - p[at] * p[at - 1];
  return twice / 2;
}

export function pixelsOf(page) {
  const [{ data, width, height }] = paintPage(page);
  return { data, width, height, at: (x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))] };
}
