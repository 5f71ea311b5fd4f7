import {
  BoxGeometry,
  type Camera,
  CylinderGeometry,
  DoubleSide,
  EdgesGeometry,
  Line3,
  type Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  Raycaster,
  TetrahedronGeometry,
  Vector2,
  Vector3,
} from 'three';
import { expect, test } from 'vitest';
import {
  distanceToInk,
  draw,
  group,
  mesh,
  orthographic,
  perspective,
  SIDE_PX,
  seeded,
  segmentsOf,
  strokesOf,
  type Triple,
  toPixels,
} from './support.js';

/** Ink counts as being at a point within this distance. */
const NEAR_PX = 0.2;
const material = new MeshBasicMaterial({ side: DoubleSide });
const raycaster = new Raycaster();

/** Whole-numbered boxes and sheets, which touch, overlap and share planes at every turn; or tumbled solids. */
function randomScene(random: () => number, isAligned: boolean): Mesh[] {
  const whole = (least: number, most: number) => 2 * (least + Math.floor(random() * (most - least + 1)));
  return Array.from({ length: 7 }, (_, k) => {
    const size: Triple = [whole(1, 5), whole(1, 5), whole(1, 5)];
    const shapes = [
      new BoxGeometry(...size),
      new TetrahedronGeometry(size[0]),
      new CylinderGeometry(3, 4, size[1], 5).toNonIndexed(),
    ];
    const geometry = k === 0 ? new PlaneGeometry(size[0], size[1]) : shapes[isAligned ? 0 : k % 3];
    geometry.computeVertexNormals();
    const part = mesh(geometry, [whole(-2, 2), whole(-2, 2), whole(-2, 2)], material);
    if (!isAligned) part.rotation.set(7 * random(), 7 * random(), 7 * random());
    return part;
  });
}

function firstHit(parts: Mesh[], camera: Camera, [x, y]: number[]) {
  raycaster.setFromCamera(new Vector2((2 * x) / SIDE_PX - 1, 1 - (2 * y) / SIDE_PX), camera);
  return raycaster.intersectObjects(parts, false)[0];
}

const depthOf = (point: Vector3, camera: Camera) => -point.clone().applyMatrix4(camera.matrixWorldInverse).z;
const around = ([x, y]: number[], radius: number) =>
  [0.3, 1.5, 2.8, 4.1, 5.3].map((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]);

function edgesOf(part: Mesh) {
  const ends = new EdgesGeometry(part.geometry, 31).attributes.position;
  const at = (end: number) => part.localToWorld(new Vector3().fromBufferAttribute(ends, end));
  return Array.from({ length: ends.count / 2 }, (_, edge) => new Line3(at(2 * edge), at(2 * edge + 1)));
}

function seesEdge(parts: Mesh[], edges: Line3[], camera: Camera, pixel: number[]) {
  const { distance } = firstHit(parts, camera, pixel);
  const { ray } = raycaster;
  const onRay = new Vector3();
  return edges.some(
    ({ start, end }) =>
      ray.distanceSqToSegment(start, end, onRay) < 1e-4 && onRay.distanceTo(ray.origin) < distance + 0.02,
  );
}

const ALIGNED_VIEWS: Triple[] = [
  [1, 1, 1],
  [0, 0, 1],
  [1, 0, 1],
  [1, 0, 0],
  [2, 1, -1],
];

test.each(Array.from({ length: 60 }, (_, seed) => seed))('scene %i agrees with rays', (seed) => {
  const random = seeded(seed);
  const isAligned = seed % 3 !== 0;
  const parts = randomScene(random, isAligned);
  const from: Triple = seed % 3 === 1 ? ALIGNED_VIEWS[seed % 5] : [random() - 0.5, random() - 0.5, random() - 0.5];
  const camera = seed % 2 ? perspective(from) : orthographic(from);
  const scene = group(...parts);
  const drawing = draw(scene, camera, { hidden: true, lineWidthPx: 0 });
  const visibleInk = strokesOf(drawing).flatMap(segmentsOf);
  const outlineInk = strokesOf(drawing, { kind: 'outline' }).flatMap(segmentsOf);
  const allInk = drawing.strokes.flatMap(segmentsOf);
  const plainInk = draw(scene, camera, { lineWidthPx: 0 }).strokes.flatMap(segmentsOf);

  // Every edge has ink, and that ink is visible wherever a ray reaches the edge.
  const edges = parts.flatMap(edgesOf);
  let seen = 0;
  for (const edge of [...edges, ...edges, ...edges]) {
    const point = edge.at(0.02 + 0.96 * random(), new Vector3());
    const pixel = toPixels(point, camera);
    expect(distanceToInk(allInk, pixel)).toBeLessThan(NEAR_PX);
    const hit = firstHit(parts, camera, pixel);
    if (hit && depthOf(hit.point, camera) < depthOf(point, camera) - 1e-6) continue;
    expect(distanceToInk(visibleInk, pixel)).toBeLessThan(NEAR_PX);
    expect(distanceToInk(plainInk, pixel)).toBeLessThan(NEAR_PX);
    seen++;
  }
  expect(seen).toBeGreaterThan(10);

  // No visible ink is behind a surface, and it is outline just where there is background beside it.
  for (const stroke of strokesOf(drawing)) {
    for (const [x0, y0, x1, y1] of segmentsOf(stroke)) {
      if (Math.hypot(x1 - x0, y1 - y0) < 2) continue;
      const share = 0.2 + 0.6 * random();
      const pixel = [x0 + share * (x1 - x0), y0 + share * (y1 - y0)];
      const hits = around(pixel, 0.1).map((near) => firstHit(parts, camera, near));
      // The outline may be a neighbouring line, where two meet at a hair's breadth.
      const isBesideBackground = around(pixel, 0.03).some((near) => !firstHit(parts, camera, near));
      if (isBesideBackground) expect(distanceToInk(outlineInk, pixel)).toBeLessThan(0.03);
      if (stroke.kind === 'outline') expect(hits).toContain(undefined);
      if (hits.includes(undefined as never)) continue;
      // Where one face lies all round, the ink must be an edge that lies in that face or before it.
      const faces = new Set(
        hits.map((hit) => `${hit.object.id} ${hit.face?.normal.toArray().map((n) => Math.round(1e3 * n))}`),
      );
      if (faces.size === 1) expect(seesEdge(parts, edges, camera, pixel)).toBe(true);
    }
  }
});
