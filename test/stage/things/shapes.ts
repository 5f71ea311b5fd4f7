import {
  BoxGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  LatheGeometry,
  Quaternion,
  Shape,
  SphereGeometry,
  TorusGeometry,
  Vector2,
  Vector3,
} from 'three';
import { part } from '../support.js';

// Things are made with y up and facing +z, in centimetres, from parts that have no names.

/** The meshes of a thing, from its nested lists of geometries. */
export const meshesOf = (thing) =>
  thing()
    .flat(Infinity)
    .map((geometry) => part('', geometry));

const pairs = (numbers) => numbers.flatMap((a, i) => (i % 2 ? [] : [new Vector2(a, numbers[i + 1])]));

export const two = (x, make) => [make(-x), make(x)];
export const four = (x, z, make) => two(x, (a) => two(z, (b) => make(a, b)));
export const around = (count, radius, make) =>
  Array.from({ length: count }, (_, i) => (2 * Math.PI * i) / count).map((angle) =>
    make(radius * Math.sin(angle), radius * Math.cos(angle)),
  );

export const slab = (width, depth, bottom, top, x = 0, z = 0) =>
  new BoxGeometry(width, top - bottom, depth).translate(x, (bottom + top) / 2, z);
export const post = (radius, bottom, top, x = 0, z = 0) =>
  new CylinderGeometry(radius, radius, top - bottom, 24).translate(x, (bottom + top) / 2, z);
export const ball = (radius, [x, y, z], stretch = [1, 1, 1]) =>
  new SphereGeometry(radius, 20, 14).scale(...stretch).translate(x, y, z);
/** From radii and heights in turn. */
export const lathe = (...outline) => new LatheGeometry(pairs(outline), 32);
/** From z and y in turn, drawn out along x. */
export const prism = (width, ...outline) =>
  new ExtrudeGeometry(new Shape(pairs(outline)), { depth: width, bevelEnabled: false })
    .translate(0, 0, -width / 2)
    .rotateY(-Math.PI / 2);
/** Half a ring that bulges toward +z. */
export const handle = (radius, thickness, y, z) =>
  new TorusGeometry(radius, thickness, 8, 12, Math.PI)
    .rotateZ(-Math.PI / 2)
    .rotateY(-Math.PI / 2)
    .translate(0, y, z);

function between(from, to, make) {
  const [a, b] = [new Vector3(...from), new Vector3(...to)];
  const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), b.clone().sub(a).normalize());
  return make(a.distanceTo(b))
    .applyQuaternion(turn)
    .translate(...a.lerp(b, 0.5).toArray());
}
export const rod = (radius, from, to) =>
  between(from, to, (length) => new CylinderGeometry(radius, radius, length, 24));
export const limb = (radius, from, to) => between(from, to, (length) => new CapsuleGeometry(radius, length, 6, 14));
export const wheel = (radius, width, x, z, y = radius) => rod(radius, [x - width / 2, y, z], [x + width / 2, y, z]);

/** Open at the top. */
export const tray = (width, depth, bottom, top, wall) => [
  slab(width, depth, bottom, bottom + wall),
  two((width - wall) / 2, (x) => slab(wall, depth, bottom, top, x)),
  two((depth - wall) / 2, (z) => slab(width, wall, bottom, top, 0, z)),
];
/** Two sides and a back, with a board at each level. */
export const carcass = (width, depth, bottom, top, levels) => [
  two(width / 2 - 1, (x) => slab(2, depth, bottom, top, x)),
  slab(width - 4, 0.6, levels[0], top, 0, 0.3 - depth / 2),
  levels.map((y) => slab(width - 4, depth, y, y + 2)),
];
