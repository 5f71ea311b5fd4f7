import { Vector3 } from 'three';
import { across, bestOf, clustered, isParallel, isSquare, offsetFrom, positive, sumOf } from './solid/lines.js';
import type { Solid } from './solid/solid.js';
import { FILE_FRAME_SHARE, PARALLEL_RAD } from './thresholds.js';
import type { Frame } from './types.js';

/** Frames are made of so many of the directions that have the most area. */
const MOST_TRIED = 12;
/** Of the part's area: fewer flat and turned faces than this say nothing of how it was meant to lie. */
const LEAST_EVIDENCE = 0.1;

/** The axes that the most area is square to or turned about. Of their 24 orders, the nearest to x, y, z. */
export function frameOf(solid: Solid): Frame {
  const world: Frame = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
  const skew = new Vector3(0.371, 0.557, 0.743);
  const directions = clustered(
    solid.faces.filter(({ shape }) => shape.type !== 'freeform' && shape.type !== 'sphere'),
    ({ shape }) => Math.abs(shape.axis.dot(skew)),
    PARALLEL_RAD,
    (a, b) => isParallel(a.shape.axis, b.shape.axis),
  )
    .map((faces) => faces.sort((a, b) => b.area - a.area))
    .map((faces) => ({ axis: positive(faces[0].shape.axis), faces, area: sumOf(faces, ({ area }) => area) }))
    .sort((a, b) => b.area - a.area);
  const areaSquareTo = (axes: Vector3[]): number =>
    sumOf(directions, ({ axis, area }) => (axes.some((own) => isParallel(own, axis)) ? area : 0));
  const tried = directions.slice(0, MOST_TRIED);
  const frames = tried.flatMap(({ axis, faces }) => {
    const seconds = tried.map((other) => other.axis).filter((other) => isSquare(other, axis));
    // With nothing else to go by, as on a flange, a hole off the main axis fixes the turn about it.
    const [main, ...others] = faces.filter(({ shape }) => shape.type === 'cylinder').map(({ shape }) => shape);
    const spokes = others.map(({ origin }) => offsetFrom(main, origin)).filter((own) => own.length() > solid.tolerance);
    return (seconds.length > 0 ? seconds : [spokes[0] ?? across(axis)[0]]).map((own) => {
      const second = own.clone().projectOnPlane(axis).normalize();
      return [axis, second, axis.clone().cross(second)];
    });
  });
  const best = bestOf(frames, areaSquareTo);
  if (!best || areaSquareTo(best) < LEAST_EVIDENCE * sumOf(solid.faces, ({ area }) => area)) return world;
  // The broad faces of a plate that is turned in its own plane are square to both, and must not outvote its sides.
  const shared = areaSquareTo(best.filter((axis) => world.some((own) => isParallel(own, axis))));
  if (areaSquareTo(world) - shared >= FILE_FRAME_SHARE * (areaSquareTo(best) - shared)) return world;
  const ways = best.flatMap((axis) => [axis, axis.clone().negate()]);
  const orders = ways.flatMap((x) => ways.filter((y) => isSquare(x, y)).map((y): Frame => [x, y, x.clone().cross(y)]));
  return bestOf(orders, ([x, y, z]) => x.x + y.y + z.z) as Frame;
}
