import { draw, drawRoundedRectangle, makeBox, makeCylinder, type Shape3D } from 'replicad';
import './kernel.js';
import { stepOf } from '../../scripts/samples/step-writer.js';
import type { Model } from '../../src/io/index.js';
import { load } from '../io/support.js';
import { type Design, type Drilling, type Point, shouldersOf } from './random-designs.js';

/** Longer than any part. */
const FAR = 500;

/** About the z axis, from pairs of radius and height. */
export function revolved([first, ...others]: [number, number][]): Shape3D {
  const outline = others.reduce((pen, point) => pen.lineTo(point), draw(first)).close();
  return outline.sketchOnPlane('XZ').revolve() as Shape3D;
}

/** From +z to the given direction, and then to a point. */
export function aimed(shape: Shape3D, [x, y, z]: Point, at: Point): Shape3D {
  const angleDeg = (Math.atan2(Math.hypot(x, y), z) * 180) / Math.PI;
  return shape
    .clone()
    .rotate(angleDeg, [0, 0, 0], x || y ? [-y, x, 0] : [1, 0, 0])
    .translate(at);
}

/** It starts a little above the surface, which may be curved. */
export function drill(
  shape: Shape3D,
  { diameter, depth = FAR, hasPoint, counterbore, countersink, entries, axis }: Drilling,
): Shape3D {
  const radius = diameter / 2;
  const mouth: [number, number][] = counterbore
    ? [
        [counterbore.diameter / 2, -1],
        [counterbore.diameter / 2, counterbore.depth],
        [radius, counterbore.depth],
      ]
    : countersink
      ? [
          [countersink / 2 + 0.2, -0.2],
          [radius, countersink / 2 - radius],
        ]
      : [[radius, -1]];
  const tip = depth + (hasPoint ? radius / Math.tan((59 * Math.PI) / 180) : 0);
  const tool = revolved([[0, mouth[0][1]], ...mouth, [radius, depth], [0, tip]]);
  return entries.reduce((own, entry) => own.cut(aimed(tool, axis, entry)), shape);
}

const prism = (length: number, width: number, radius: number, [x, y, z]: Point, height: number) =>
  drawRoundedRectangle(length, width, radius).translate(x, y).sketchOnPlane('XY', z).extrude(height) as Shape3D;

function bodyOf({ plate, turned }: Design): Shape3D {
  if (turned) {
    const [stations, chamfer] = [shouldersOf(turned), turned.chamfer ?? 0];
    const profile = turned.steps.flatMap(({ diameter }, at): [number, number][] => [
      [diameter / 2, stations[at]],
      [diameter / 2, stations[at + 1]],
    ]);
    const [[first], [last, length]] = [profile[0], profile[profile.length - 1]];
    if (chamfer) {
      profile.splice(-1, 1, [last, length - chamfer], [last - chamfer, length]);
      profile.splice(0, 1, [first - chamfer, 0], [first, chamfer]);
    }
    return aimed(revolved([[0, 0], ...profile, [0, length]]), turned.axis === 0 ? [1, 0, 0] : [0, 0, 1], [0, 0, 0]);
  }
  const { size, radius, chamfer, ledge } = plate as NonNullable<Design['plate']>;
  let body: Shape3D = makeBox([0, 0, 0], size);
  if (radius) body = body.fillet(radius, (edges) => edges.inDirection('Z'));
  if (chamfer) body = body.chamfer(chamfer, (edges) => edges.inDirection('Z'));
  return ledge ? body.cut(makeBox([ledge.x, -1, ledge.z], [FAR, FAR, FAR])) : body;
}

export function build(design: Design): Shape3D {
  const { drillings, slot, pocket, boss } = design;
  let shape = drillings.reduce(drill, bodyOf(design));
  if (slot) {
    const {
      ends: [[from, y, z], [to]],
      width,
      depth = FAR,
    } = slot;
    shape = shape.cut(prism(to - from + width, width, width / 2, [(from + to) / 2, y, z + 1], -depth - 1));
  }
  if (pocket) shape = shape.cut(prism(...pocket.size, pocket.radius, pocket.centre, -pocket.depth));
  return boss ? shape.fuse(makeCylinder(boss.diameter / 2, boss.height, boss.base)) : shape;
}

export type FileType = 'step' | 'stl';

export async function fileOf(shape: Shape3D, type: FileType): Promise<Uint8Array> {
  if (type === 'stl')
    return new Uint8Array(await shape.blobSTL({ tolerance: 0.05, angularTolerance: 0.3, binary: true }).arrayBuffer());
  return new TextEncoder().encode(
    stepOf({ name: 'Part', members: [[{ name: 'Part', color: '#888888', shape }, [0, 0, 0]]] }),
  );
}

/** Written to a file, and read as a user's would be. */
export const modelOf = async (shape: Shape3D, type: FileType): Promise<Model> =>
  load({ [`part.${type}`]: await fileOf(shape, type) });
