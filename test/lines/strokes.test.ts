import {
  BufferAttribute,
  BufferGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  IcosahedronGeometry,
  LatheGeometry,
  Path,
  PlaneGeometry,
  Shape,
  SphereGeometry,
  TorusKnotGeometry,
  Vector2,
  Vector3,
} from 'three';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { describe, expect, test } from 'vitest';
import { drawLines, drawLinesSync } from '../../src/lines/index.js';
import { CAD_FACE } from '../../src/mesh/attributes.js';
import {
  box,
  distanceToInk,
  draw,
  FRONT,
  group,
  ISO,
  ISO_SCALE,
  lengthOf,
  mesh,
  orthographic,
  SIDE_PX,
  seeded,
  segmentsOf,
  strokesOf,
  toPixels,
} from './support.js';

const kindsOf = (drawing) => [...new Set(drawing.strokes.map(({ kind }) => kind))].sort();

/** A profile swept along z, one CAD face for each run of `[x, y, normal angle]`. */
function sweep(...faces: number[][][]) {
  return mergeGeometries(
    faces.map((profile, face) => {
      const strip = new PlaneGeometry(1, 1, profile.length - 1, 1);
      for (let vertex = 0; vertex < 2 * profile.length; vertex++) {
        const [x, y, angle] = profile[vertex % profile.length];
        strip.attributes.position.setXYZ(vertex, x, y, vertex < profile.length ? -5 : 5);
        strip.attributes.normal.setXYZ(vertex, Math.cos(angle), Math.sin(angle), 0);
      }
      return asFace(strip, face);
    }),
  );
}

const asFace = (geometry: BufferGeometry, face: number) =>
  geometry.setAttribute(
    CAD_FACE,
    new BufferAttribute(new Uint32Array(geometry.attributes.position.count).fill(face), 1),
  );

const arc = (radius: number, from: number, to: number, steps: number) =>
  Array.from({ length: steps + 1 }, (_, k) => from + ((to - from) * k) / steps).map((a) => [
    radius * Math.cos(a),
    radius * Math.sin(a),
    a,
  ]);

describe('CAD faces', () => {
  const UP = Math.PI / 2;
  const bend = () =>
    mesh(
      sweep(
        [
          [-10, 4, UP],
          [0, 4, UP],
        ],
        arc(4, UP, 0, 2),
        [
          [4, 0, 0],
          [4, -10, 0],
        ],
      ),
    );

  test('a rounded bend has two tangent edges, however coarse, and they can be turned off', () => {
    expect(lengthOf(draw(bend(), orthographic(ISO)), { kind: 'tangent' })).toBeCloseTo(20 * ISO_SCALE, 3);
    expect(kindsOf(draw(bend(), orthographic(ISO)))).toEqual(['outline', 'tangent']);
    expect(kindsOf(draw(bend(), orthographic(ISO), { kinds: ['outline', 'sharp', 'crease'] }))).toEqual(['outline']);
  });

  test('a shallow edge between faces is sharp', () => {
    const roof = mesh(
      sweep(
        [
          [-10, 0, UP],
          [0, 0, UP],
        ],
        [
          [0, 0, UP - 0.1],
          [10, -10 * Math.tan(0.1), UP - 0.1],
        ],
      ),
    );
    expect(lengthOf(draw(roof, orthographic(ISO)), { kind: 'sharp' })).toBeCloseTo(10 * ISO_SCALE, 3);
  });

  const halves = (make: (start: number) => BufferGeometry) =>
    mergeGeometries([0, 1].map((half) => asFace(make(0.5 + half * Math.PI), half)));
  test.each([
    [
      'plane',
      sweep(
        [
          [-10, 0, UP],
          [0, 0, UP],
        ],
        [
          [0, 0, UP],
          [10, 0, UP],
        ],
      ),
    ],
    ['cylinder', halves((start) => new CylinderGeometry(6, 6, 12, 9, 1, true, start, Math.PI))],
    ['cone', halves((start) => new CylinderGeometry(3, 7, 12, 12, 1, true, start, Math.PI))],
    ['sphere', halves((start) => new SphereGeometry(8, 12, 12, start, Math.PI))],
  ])('two halves of one %s have no line between them', (_, geometry) => {
    const kinds = kindsOf(draw(mesh(geometry), orthographic(ISO)));
    expect(kinds).toContain('outline');
    expect(kinds.filter((kind) => kind === 'sharp' || kind === 'tangent' || kind === 'crease')).toEqual([]);
  });
});

describe('kinds', () => {
  test('a line whose kind is off falls back to the next that it is', () => {
    const length = (kinds) => lengthOf(draw(box(), orthographic(ISO), { kinds })) / ISO_SCALE;
    expect([['outline'], ['silhouette'], ['crease'], ['border']].map((kinds) => Math.round(length(kinds)))).toEqual([
      60, 60, 90, 0,
    ]);
  });

  test('the rim of a bore is one stroke, unless its near side is to be a silhouette', () => {
    const cup = mesh(
      new LatheGeometry(
        [
          [0, -8],
          [10, -8],
          [10, 8],
          [4, 8],
          [4, -6],
          [0, -6],
        ].map(([x, y]) => new Vector2(x, y)),
        64,
      ),
    );
    const inner = (options) =>
      draw(cup, orthographic(ISO), options)
        .strokes.filter(({ kind }) => kind !== 'outline')
        .map(({ kind, closed }) => `${kind} ${closed}`)
        .sort();
    expect(inner({})).toEqual(['crease false', 'crease true']);
    expect(inner({ edgesAsSilhouettes: true })).toEqual(['crease false', 'crease false', 'silhouette false']);
  });

  test('a mild crease of one edge on a rounded surface is left out, and a long one is not', () => {
    const creaseLength = (heightAt: (x: number, y: number) => number) => {
      const sheet = new PlaneGeometry(20, 20, 20, 20).deleteAttribute('normal');
      const { position } = sheet.attributes;
      for (let vertex = 0; vertex < position.count; vertex++)
        position.setZ(vertex, heightAt(position.getX(vertex), position.getY(vertex)));
      return lengthOf(draw(mesh(sheet), orthographic(FRONT)), { kind: 'crease' });
    };
    // Both ridges bend by 36 degrees, and their flanks by less than 30.
    expect(creaseLength((x, y) => (y === 0 && Math.abs(x) <= 1 ? 0.325 : 0))).toBe(0);
    expect(creaseLength((x, y) => (y === 0 && Math.abs(x) <= 6 ? 0.325 : 0))).toBeCloseTo(12, 2);
  });

  test('a through-hole has an outline', () => {
    const washer = new Shape().absarc(0, 0, 10, 0, 2 * Math.PI);
    washer.holes.push(new Path().absarc(0, 0, 4, 0, 2 * Math.PI));
    const drawing = draw(
      mesh(new ExtrudeGeometry(washer, { bevelEnabled: false, curveSegments: 64 })),
      orthographic(FRONT),
    );
    expect(drawing.strokes.map(({ kind, closed }) => [kind, closed])).toEqual([
      ['outline', true],
      ['outline', true],
    ]);
  });

  test('a coarse ball shows its facets only when it is shaded flat, or the crease angle asks for them', () => {
    const flat = new IcosahedronGeometry(10);
    const smooth = mergeVertices(flat.clone().deleteAttribute('normal').deleteAttribute('uv'));
    smooth.computeVertexNormals();
    expect(kindsOf(draw(mesh(flat), orthographic([3, 2, 4])))).toEqual(['crease', 'outline']);
    expect(kindsOf(draw(mesh(smooth), orthographic([3, 2, 4])))).toEqual(['outline']);
    expect(kindsOf(draw(mesh(smooth), orthographic([3, 2, 4]), { creaseAngleDeg: 10 }))).toEqual(['crease', 'outline']);
    expect(kindsOf(draw(mesh(flat), orthographic([3, 2, 4]), { creaseAngleDeg: 60 }))).toEqual(['outline']);
  });
});

test('opposed, rounded pockets on one level are each hidden just where they are covered', () => {
  const rounded = (half: number) =>
    new Path().setFromPoints(
      [0, 1, 2, 3].flatMap((corner) =>
        arc(1, (corner * Math.PI) / 2, ((corner + 1) * Math.PI) / 2, 16).map(
          ([x, y]) => new Vector2(x + (corner % 3 ? 1 - half : half - 1), y + (corner < 2 ? half - 1 : 1 - half)),
        ),
      ),
    );
  const slab = (z: number, depth: number, pocket?: number) => {
    const shape = new Shape(
      [
        [-10, -10],
        [10, -10],
        [10, 10],
        [-10, 10],
      ].map(([x, y]) => new Vector2(x, y)),
    );
    if (pocket) shape.holes.push(rounded(pocket));
    return new ExtrudeGeometry(shape, { bevelEnabled: false, depth }).translate(0, 0, z);
  };
  const part = mesh(mergeGeometries([slab(1, 3, 6), slab(-1, 2), slab(-4, 3, 3)]));
  const rim = (half: number) => 8 * (half - 1) + 2 * Math.PI;
  for (const [side, near, far] of [
    [1, 6, 3],
    [-1, 3, 6],
  ]) {
    const drawing = draw(part, orthographic([0, 0, side]), { hidden: true });
    expect(lengthOf(drawing)).toBeCloseTo(80 + rim(near), 1);
    expect(lengthOf(drawing, { hidden: true })).toBeCloseTo(rim(far), 1);
  }
});

describe('scans', () => {
  /** A dense ball with this radius in each direction, and rough all over. */
  function scan(radiusAt: (direction: Vector3) => number) {
    const geometry = mergeVertices(new IcosahedronGeometry(1, 59).deleteAttribute('normal').deleteAttribute('uv'));
    const { position } = geometry.attributes;
    const random = seeded(4);
    for (let vertex = 0; vertex < position.count; vertex++) {
      const direction = new Vector3().fromBufferAttribute(position, vertex);
      position.setXYZ(
        vertex,
        ...direction.multiplyScalar(radiusAt(direction) + 0.03 * random() + (random() < 0.002 ? 0.06 : 0)).toArray(),
      );
    }
    return mesh(geometry);
  }

  test('noise leaves no scratches', () => {
    expect(
      draw(
        scan(() => 10),
        orthographic(ISO),
      ).strokes.map(({ kind, closed }) => [kind, closed]),
    ).toEqual([['outline', true]]);
  });

  test('a rounded edge gets one line, where it is', () => {
    // The ball is planed flat at z = 6, which leaves an edge of radius 8.
    const softMin = (a: number, b: number) => -Math.log(Math.exp(-12 * a) + Math.exp(-12 * b)) / 12;
    const drawing = draw(
      scan(({ z }) => softMin(10, 6 / Math.max(z, 0.3))),
      orthographic(FRONT),
    );
    const creases = strokesOf(drawing, { kind: 'crease' });
    expect(creases.length).toBeLessThanOrEqual(3);
    expect(lengthOf(drawing, { kind: 'crease' }) / (16 * Math.PI)).toBeCloseTo(1, 1);
    for (const [x, y] of creases.flatMap(segmentsOf)) expect(Math.hypot(x - 600, y - 600) / 30).toBeCloseTo(8, 0);
  });
});

describe('crowded lines', () => {
  test('a fine thread keeps paper between its lines', () => {
    const ridges = Array.from({ length: 301 }, (_, k) => new Vector2(k % 2 ? 2 : 1.96, k / 30 - 5));
    const screw = mesh(
      new LatheGeometry([new Vector2(0, -5), ...ridges, new Vector2(0, 5)], 48)
        .toNonIndexed()
        .deleteAttribute('normal'),
    );
    const inkShare = (lineWidthPx: number) => {
      const crossings = draw(screw, orthographic([0, 0.3, 1]), { lineWidthPx })
        .strokes.flatMap(segmentsOf)
        .filter(([x0, y0, x1]) => x0 < 601 !== x1 < 601 && Math.abs(y0 - 620) < 100);
      return (crossings.length * 1.6) / 200;
    };
    expect(inkShare(0)).toBeGreaterThan(1);
    expect(inkShare(1.6)).toBeGreaterThan(0.25);
    expect(inkShare(1.6)).toBeLessThan(0.55);
  });

  test('a part of a few pixels is drawn, in thin lines', () => {
    expect(kindsOf(draw(box([0.15, 0.15, 0.15]), orthographic(FRONT)))).toEqual(['silhouette']);
  });

  test('the gap where a line passes behind a wire stays open', () => {
    const camera = orthographic(FRONT);
    const drawing = draw(group(box([30, 30, 1]), box([10, 10, 1], [0, 0, 2]), box([0.2, 20, 0.2], [0, 0, 5])), camera);
    expect(distanceToInk(drawing.strokes.flatMap(segmentsOf), toPixels(new Vector3(0, 5, 0), camera))).toBeCloseTo(
      3,
      1,
    );
  });
});

test('strokes come part by part, and the pen travels little within one', () => {
  const random = seeded(5);
  const studs = Array.from({ length: 400 }, (_, k) => ({ k, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ k }) => new PlaneGeometry(1, 1).translate(1.5 * (k % 20) - 15, 1.5 * Math.floor(k / 20) - 15, 0));
  const drawing = draw(
    group(mesh(mergeGeometries(studs)), box([1, 1, 1], [18, 0, 0]), box([1, 1, 1], [-18, 0, 0])),
    orthographic(FRONT),
  );
  expect(drawing.strokes.map(({ part }) => part)).toEqual([...Array(400).fill(0), 1, 2]);
  const starts = strokesOf(drawing, { part: 0 }).map(({ points }) => points);
  const travelPx = starts.slice(1).reduce((sum, [x, y], k) => sum + Math.hypot(x - starts[k][0], y - starts[k][1]), 0);
  // The studs are 45 px apart.
  expect(travelPx).toBeLessThan(1.4 * 400 * 45);
});

describe('as a task', () => {
  const knot = () => mesh(new TorusKnotGeometry(10, 3, 800, 64));
  const size = { width: SIDE_PX, height: SIDE_PX };

  test('gives the same strokes in slices, with progress that rises to 1', async () => {
    const shares: number[] = [];
    const drawing = await drawLines(knot(), orthographic(ISO), { ...size, onProgress: (share) => shares.push(share) });
    expect(drawing).toEqual(drawLinesSync(knot(), orthographic(ISO), size));
    expect(shares.length).toBeGreaterThan(5);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBe(1);
  });

  test('stops when the signal fires, also from another task', async () => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(new Error('enough')));
    const busy = () => {
      for (const end = performance.now() + 10; performance.now() < end; );
    };
    const options = { ...size, signal: controller.signal, onProgress: busy };
    await expect(drawLines(knot(), orthographic(ISO), options)).rejects.toThrow('enough');
    expect(() => drawLinesSync(knot(), orthographic(ISO), options)).toThrow('enough');
  });

  test('an empty scene is an empty drawing, and an empty picture is refused', async () => {
    expect(draw(group(mesh(new BufferGeometry())), orthographic(ISO)).strokes).toEqual([]);
    await expect(drawLines(box(), orthographic(ISO), { width: 0, height: 9 })).rejects.toThrow('width and a height');
  });
});
