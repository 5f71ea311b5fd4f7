import { BufferGeometry, type InstancedMesh, LineSegments, Matrix4, Triangle, Vector3 } from 'three';
import { boundsOf, isDeformed, type Shape, supportOf } from '../support-function.js';

/** A stray lies this many times as far from the model's middle as the rest of the model reaches. */
const GAP = 4;
/** Strays are specks: smaller than this share of their distance, which is a few pixels in a picture that holds them. */
const SPECK = 1 / 300;
/** They also have less than this share of the area. */
const MOST_SHARE = 0.1;
/** So many triangles are enough to tell that an ordinary model fills its box. */
const SAMPLES = 500;
const MIDDLE_SAMPLES = 15;
const SHELLS_PER_DOUBLING = 4;
const NAMES_IN_WARNING = 3;

export interface Framed {
  /** Where only some of a shape is stray, its other corners stand in for it. */
  shapes: Shape[];
  warnings: string[];
}

/** A triangle or a line segment, in the shape's parent's space. It is reused from one to the next. */
interface Primitive {
  shape: Shape;
  corners: Vector3[];
  area: number;
}

/** What is to be framed of these shapes: all but far specks, which would shrink the rest to nothing. */
export function withoutStrays(shapes: Shape[]): Framed {
  const whole = { shapes, warnings: [] };
  if (shapes.some(isDeformed)) return whole;
  const stride = Math.ceil(shapes.reduce((sum, shape) => sum + countOf(shape), 0) / SAMPLES);
  let core = coreOf(shapes, stride);
  const diagonal = boundsOf(supportOf(shapes)).getSize(new Vector3()).length();
  if (stride > 1 && (core.hasStrays || (GAP + 1) * core.radius < diagonal)) core = coreOf(shapes, 1);
  if (!core.hasStrays) return whole;

  const isStray = ({ corners }: Primitive): boolean => corners[0].distanceTo(core.middle) > core.radius;
  const places = new Map<Shape, Vector3>();
  forEachPrimitive(shapes, 1, (own) => {
    if (!places.has(own.shape) && isStray(own)) places.set(own.shape, own.corners[0].clone());
  });
  const restOf = (shape: Shape): Shape => {
    const localFromParent = shape.matrix.clone().invert();
    const points: Vector3[] = [];
    forEachPrimitive([shape], 1, (own) => {
      if (!isStray(own)) points.push(...own.corners.map((corner) => corner.clone().applyMatrix4(localFromParent)));
    });
    return Object.assign(new LineSegments(new BufferGeometry().setFromPoints(points)), { matrix: shape.matrix });
  };
  const named = [...places].slice(0, NAMES_IN_WARNING).map(([{ name }, place]) => {
    return `${JSON.stringify(name)} at [${[...place].map((value) => +(+value.toFixed(6)).toPrecision(4)).join(', ')}]`;
  });
  const more = places.size > named.length ? `, and in ${places.size - named.length} more parts` : '';
  return {
    shapes: shapes.map((shape) => (places.has(shape) ? restOf(shape) : shape)),
    warnings: [`A speck far from the rest of the model is left out of the frame: in ${named.join(', ')}${more}.`],
  };
}

/** The ball that holds all but the strays. Primitives are sorted into shells around its middle, and a gap is sought. */
function coreOf(shapes: Shape[], stride: number): { middle: Vector3; radius: number; hasStrays: boolean } {
  let total = 0;
  forEachPrimitive(shapes, stride, ({ area }) => {
    total += area;
  });
  const middle = middleOf(shapes, stride, total);
  const shells = new Map<number, { area: number; near: number; far: number; longest: number }>();
  forEachPrimitive(shapes, stride, ({ corners, area }) => {
    let [near, far, longest] = [Infinity, 0, 0];
    for (const [k, corner] of corners.entries()) {
      near = Math.min(near, corner.distanceTo(middle));
      far = Math.max(far, corner.distanceTo(middle));
      longest = Math.max(longest, corner.distanceTo(corners[(k + 1) % corners.length]));
    }
    const key = Math.floor(SHELLS_PER_DOUBLING * Math.log2(near));
    const shell = shells.get(key) ?? { area: 0, near, far, longest };
    shell.area += area;
    shell.near = Math.min(shell.near, near);
    shell.far = Math.max(shell.far, far);
    shell.longest = Math.max(shell.longest, longest);
    shells.set(key, shell);
  });
  const outwards = [...shells.values()].sort((a, b) => a.near - b.near);
  let [radius, outside] = [0, total];
  for (const [at, { area, near, far }] of outwards.entries()) {
    const isGap = near > GAP * radius && outside < MOST_SHARE * total && outside < (SPECK * near) ** 2;
    if (isGap && outwards.slice(at).every((shell) => shell.longest < SPECK * shell.near)) {
      return { middle, radius, hasStrays: true };
    }
    radius = Math.max(radius, far);
    outside -= area;
  }
  return { middle, radius, hasStrays: false };
}

/** The median of points that are spread evenly by area. Unlike the mean, no stray can drag it away. */
function middleOf(shapes: Shape[], stride: number, totalArea: number): Vector3 {
  const points: Vector3[] = [];
  let passed = 0;
  forEachPrimitive(shapes, stride, ({ corners, area }) => {
    passed += area;
    while (passed > ((points.length + 0.5) * totalArea) / MIDDLE_SAMPLES) points.push(corners[0].clone());
  });
  const median = (axis: number): number =>
    points.map((point) => point.getComponent(axis)).sort((a, b) => a - b)[points.length >> 1] ?? 0;
  return new Vector3(median(0), median(1), median(2));
}

const sidesOf = (shape: Shape): number => ('isMesh' in shape ? 3 : 2);

function countOf(shape: Shape): number {
  const { index, attributes } = shape.geometry;
  return Math.floor((index ?? attributes.position).count / sidesOf(shape)) * ((shape as InstancedMesh).count ?? 1);
}

/** Visits every `stride`th. A line counts as the square on it. */
function forEachPrimitive(shapes: Shape[], stride: number, visit: (primitive: Primitive) => void): void {
  const triangle = new Triangle();
  const placed = new Matrix4();
  let at = 0;
  for (const shape of shapes) {
    const { index, attributes } = shape.geometry;
    const [count, sides] = [countOf(shape), sidesOf(shape)];
    const perInstance = count / ((shape as InstancedMesh).count ?? 1);
    const primitive = { shape, corners: [triangle.a, triangle.b, triangle.c].slice(0, sides), area: 0 };
    for (placed.copy(shape.matrix); at < count; at += stride) {
      if ('isInstancedMesh' in shape) {
        (shape as InstancedMesh).getMatrixAt(Math.floor(at / perInstance), placed);
        placed.premultiply(shape.matrix);
      }
      for (let k = 0, corner = sides * (at % perInstance); k < sides; k++, corner++) {
        primitive.corners[k]
          .fromBufferAttribute(attributes.position, index?.getX(corner) ?? corner)
          .applyMatrix4(placed);
      }
      primitive.area = sides === 3 ? triangle.getArea() : triangle.a.distanceToSquared(triangle.b);
      if (Number.isFinite(primitive.area)) visit(primitive);
    }
    at -= count;
  }
}
