import {
  draw,
  drawCircle,
  drawPolysides,
  drawRoundedRectangle,
  makeBox,
  makeCylinder,
  makeSphere,
  type Shape3D,
} from 'replicad';
import { Matrix4, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { type Features, findFeatures, type Hole } from '../../src/cad/features/index.js';
import { loadCorpus, meshesOf } from '../io/support.js';
import { build, drill, type FileType, modelOf, revolved } from '../support/built-parts.js';
import { hasCorpus } from '../support/corpus.js';
import { type Point, randomDesigns, randomPlate, shouldersOf, sizeOf } from '../support/random-designs.js';
import { tessellator } from '../support/tessellator.js';

async function featuresOf(shape: Shape3D, type: FileType = 'step'): Promise<Features> {
  const [{ geometry, matrixWorld }] = meshesOf((await modelOf(shape, type)).root);
  return findFeatures(geometry, matrixWorld);
}

/** Plain data, to three decimals. */
const plain = (value: unknown) =>
  JSON.parse(
    JSON.stringify(value ?? null, (_, own) =>
      own?.isVector3 ? own.toArray() : typeof own === 'number' ? +own.toFixed(3) : own,
    ),
  );
const sorted = (items: unknown[]) =>
  plain(items)
    .map((item) => JSON.stringify(item))
    .sort();
const sizesOf = ({ extents }: Features) => plain(extents.map(([least, greatest]) => greatest - least));
const DOWN: Point = [0, 0, -1];

describe.each(randomDesigns(1))('$name', (design) => {
  test.each(['step', 'stl'] as const)(
    'from its %s has the features that it was built with, and no others',
    async (type) => {
      const found = await featuresOf(build(design), type);
      const { plate, turned, drillings, slot, pocket, boss } = design;
      expect(sizesOf(found)).toEqual(sizeOf(design));
      const built = drillings.flatMap(({ entries, axis, diameter, depth, hasPoint, counterbore, countersink }) => {
        const near = [
          ...(counterbore ? [{ type: 'counterbore', ...counterbore }] : []),
          ...(countersink ? [{ type: 'countersink', diameter: countersink, angleDeg: 90, depth: 0 }] : []),
        ];
        return entries.map((entry) => [entry, axis, diameter, depth, hasPoint ? 118 : null, near, []]);
      });
      const seen = (hole: Hole) => [
        hole.entry,
        hole.axis,
        hole.diameter,
        hole.isThrough ? null : hole.depth,
        hole.pointAngleDeg,
        hole.near,
        hole.far,
      ];
      expect(sorted(found.holes.map(seen))).toEqual(sorted(built));
      expect(
        sorted(
          found.holeSets.map(({ holes, patterns }) => [
            holes.length,
            patterns.map((own) => [own.holes.length, 'diameter' in own ? own.diameter : null]),
          ]),
        ),
      ).toEqual(
        sorted(
          drillings.map(({ entries: { length }, pitchCircle }) => [length, length > 1 ? [[length, pitchCircle]] : []]),
        ),
      );
      expect(plain(found.slots.map((own) => [sorted(own.ends), own.width, own.isThrough ? null : own.depth]))).toEqual(
        plain(slot ? [[sorted(slot.ends), slot.width, slot.depth]] : []),
      );
      expect(plain(found.pockets)).toMatchObject(
        pocket
          ? [
              {
                centre: pocket.centre,
                length: pocket.size[0],
                width: pocket.size[1],
                depth: pocket.depth,
                cornerRadius: pocket.radius,
              },
            ]
          : [],
      );
      expect(plain(found.bosses)).toMatchObject(boss ? [boss] : []);
      expect(found.rounds.map(({ type, radius }) => [type, radius])).toEqual(
        plate?.radius ? Array(4).fill(['fillet', plate.radius]) : [],
      );
      const chamfer = plate?.chamfer ?? turned?.chamfer;
      expect(found.chamfers.map(({ legs }) => legs)).toEqual(
        chamfer ? Array(plate ? 4 : 2).fill([chamfer, chamfer]) : [],
      );
      expect(found.turned?.outside.map(({ diameters, from, to }) => [diameters[0], from, to])).toEqual(
        turned?.steps.map(({ diameter }, at) => [diameter, ...shouldersOf(turned).slice(at, at + 2)]),
      );
      const levels = [
        ...(plate?.ledge
          ? [
              [0, plate.ledge.x],
              [2, plate.ledge.z],
            ]
          : []),
        ...(boss ? [[2, boss.base[2]]] : []),
      ];
      expect(sorted(found.levels.filter((own) => !own.isOutermost).map(({ axis, at }) => [axis, at]))).toEqual(
        sorted(levels),
      );
      expect(found.slants).toEqual([]);
    },
  );
});

describe.each(['step', 'stl'] as const)('from %s', (type) => {
  const block = () => makeBox([0, 0, 0], [60, 40, 20]);

  test('a hole through both legs of a channel is one, and a blind one from each side is two', async () => {
    let shape = block().cut(makeBox([5, -1, 8], [55, 41, 21]));
    shape = drill(shape, { diameter: 4, entries: [[0, 20, 15]], axis: [1, 0, 0] });
    shape = drill(shape, { diameter: 3, depth: 10, entries: [[0, 20, 4]], axis: [1, 0, 0] });
    shape = drill(shape, { diameter: 3, depth: 12, hasPoint: true, entries: [[60, 20, 4]], axis: [-1, 0, 0] });
    const { holeSets, levels } = await featuresOf(shape, type);
    expect(sorted(holeSets.map(({ holes: [{ diameter, isThrough, walls }] }) => [diameter, isThrough, walls]))).toEqual(
      sorted([
        [
          4,
          true,
          [
            [0, 5],
            [55, 60],
          ],
        ],
        [3, false, [[0, 10]]],
        [3, false, [[0, 12]]],
      ]),
    );
    expect(plain(levels.filter((own) => !own.isOutermost).map(({ at }) => at))).toEqual([5, 55, 8]);
  });

  test('a bore keeps its size through a slit and a cross hole, with a recess at each end and a groove', async () => {
    const bore = revolved([
      [0, 0],
      [7, 0],
      [5, 2],
      [5, 8],
      [6, 8],
      [6, 10],
      [5, 10],
      [5, 16],
      [9, 16],
      [9, 20],
      [0, 20],
    ]);
    const slit = block()
      .cut(bore.translate([30, 20, 0]))
      .cut(makeBox([29, 20, -1], [31, 41, 21]));
    const { holes } = await featuresOf(drill(slit, { diameter: 3, entries: [[0, 20, 13]], axis: [1, 0, 0] }), type);
    expect(plain(holes.sort((a, b) => b.diameter - a.diameter))).toMatchObject([
      {
        diameter: 10,
        entry: [30, 20, 20],
        near: [{ type: 'counterbore', diameter: 18, depth: 4 }],
        far: [{ type: 'countersink', diameter: 14, angleDeg: 90 }],
        grooves: [{ diameter: 12, from: 10, to: 12 }],
      },
      { diameter: 3, isThrough: true, depth: 60 },
    ]);
  });

  test('a depth counts from where the axis meets a slanted or a curved face', async () => {
    const wedge = draw([0, 0])
      .lineTo([60, 0])
      .lineTo([60, 30])
      .lineTo([0, 10])
      .close()
      .sketchOnPlane('XZ')
      .extrude(-40) as Shape3D;
    const sloped = await featuresOf(wedge.cut(makeCylinder(4, 40, [30, 20, 8])), type);
    expect(plain(sloped.holes)).toMatchObject([{ entry: [30, 20, 20], diameter: 8, depth: 12, isThrough: false }]);
    expect(plain(sloped.slants)).toMatchObject([{ edgeOn: 1 }]);
    const spokes = [0, 1, 2].map(
      (at): Point => [Math.cos(0.2 + (at * 2 * Math.PI) / 3), Math.sin(0.2 + (at * 2 * Math.PI) / 3), 0],
    );
    const hub = spokes.reduce(
      (own, [x, y]) => drill(own, { diameter: 5, depth: 6, entries: [[15 * x, 15 * y, 10]], axis: [-x, -y, 0] }),
      makeCylinder(15, 20) as Shape3D,
    );
    const { holeSets } = await featuresOf(hub, type);
    expect(plain(holeSets)).toMatchObject([
      { holes: Array(3).fill({ depth: 6 }), patterns: [{ type: 'radial', pitchDeg: 120, diameter: 30 }] },
    ]);
  });

  test('a ring groove, a hexagonal pocket and an open slot are no holes', async () => {
    const ring = drawCircle(9).cut(drawCircle(7)).translate(14, 20).sketchOnPlane('XY', 18).extrude(5) as Shape3D;
    const hexagon = drawPolysides(10 / Math.sqrt(3), 6)
      .translate(36, 28)
      .sketchOnPlane('XY', 15)
      .extrude(9) as Shape3D;
    const notch = drawRoundedRectangle(30, 6, 3).translate(60, 10).sketchOnPlane('XY', -1).extrude(30) as Shape3D;
    const { holes, pockets, slots, bosses } = await featuresOf(block().cut(ring).cut(hexagon).cut(notch), type);
    expect([holes, bosses]).toEqual([[], []]);
    expect(plain(pockets)).toMatchObject([
      { shape: 'hexagon', width: 10, depth: 5, centre: [36, 28, 20] },
      { shape: 'ring', length: 18, width: 14, depth: 2 },
    ]);
    expect(plain(slots)).toMatchObject([
      {
        isOpen: true,
        isThrough: true,
        width: 6,
        ends: [
          [48, 10, 20],
          [60, 10, 20],
        ],
      },
    ]);
  });

  test('a turned part has steps from shoulder to shoulder, a taper, a groove, a hexagon and a flat', async () => {
    const profile = draw([0, 10])
      .lineTo([8, 10])
      .lineTo([8, 20])
      .lineTo([7, 20])
      .lineTo([7, 22])
      .lineTo([8, 22])
      .lineTo([8, 30])
      .lineTo([5, 45])
      .lineTo([4, 45])
      .customCorner(0.5)
      .lineTo([4, 60])
      .customCorner(1, 'chamfer')
      .lineTo([0, 60])
      .close();
    const head = drawPolysides(19 / Math.sqrt(3), 6)
      .sketchOnPlane('XY')
      .extrude(10) as Shape3D;
    const shape = head.fuse(profile.sketchOnPlane('XZ').revolve() as Shape3D).cut(makeBox([3, -5, 50], [9, 5, 61]));
    const { turned, rounds, chamfers } = await featuresOf(shape, type);
    expect(turned?.outside.map(({ type, from, to, diameters }) => [type, from, to, ...diameters])).toEqual([
      ['cylinder', 10, 20, 16, 16],
      ['groove', 20, 22, 14, 14],
      ['cylinder', 22, 30, 16, 16],
      ['taper', 30, 45, 16, 10],
      ['cylinder', 45, 60, 8, 8],
    ]);
    expect(sorted(turned?.flats.map(({ count, across, from, to }) => [count, across, from, to]) ?? [])).toEqual(
      sorted([
        [6, 19, 0, 10],
        [1, 7, 50, 60],
      ]),
    );
    expect([rounds, chamfers]).toMatchObject([[{ type: 'fillet', radius: 0.5, isConvex: false }], [{ legs: [1, 1] }]]);
  });

  test('a spline has teeth, and its cross hole stays a hole', async () => {
    const gap = makeBox([8, -1.5, 20], [12, 1.5, 41]);
    const shaft = [0, 1, 2, 3, 4, 5, 6, 7].reduce(
      (own, at) => own.cut(gap.clone().rotate(45 * at)),
      makeCylinder(7, 20).fuse(makeCylinder(10, 20, [0, 0, 20])),
    );
    const { turned, holes, slants } = await featuresOf(
      drill(shaft, { diameter: 3, entries: [[7, 0, 10]], axis: [-1, 0, 0] }),
      type,
    );
    expect(turned?.outside).toMatchObject([
      { diameters: [14, 14] },
      { diameters: [20, 20], teeth: { count: 8, rootDiameter: 16 } },
    ]);
    expect([holes, slants]).toMatchObject([[{ diameter: 3, isThrough: true }], []]);
  });

  test('a curved slot has its arc, and a sealed cavity is no boss', async () => {
    const outline = draw([23, 0])
      .threePointsArcTo([0, 23], [23 * Math.SQRT1_2, 23 * Math.SQRT1_2])
      .threePointsArcTo([0, 17], [-3, 20])
      .threePointsArcTo([17, 0], [17 * Math.SQRT1_2, 17 * Math.SQRT1_2])
      .threePointsArcTo([23, 0], [20, -3])
      .close();
    const slot = outline.translate(10, 10).sketchOnPlane('XY', -1).extrude(30) as Shape3D;
    const { slots, bosses, holes } = await featuresOf(
      block()
        .cut(slot)
        .cut(makeCylinder(4, 8, [48, 20, 6])),
      type,
    );
    expect(plain(slots)).toMatchObject([
      {
        width: 6,
        isThrough: true,
        ends: [
          [10, 30, 20],
          [30, 10, 20],
        ],
        arc: { centre: [10, 10, 20], radius: 20, sweepDeg: 90 },
      },
    ]);
    expect([bosses, holes]).toEqual([[], []]);
  });

  test('a bent sheet has a thickness, and a block has none', async () => {
    const section = draw([0, 0])
      .lineTo([50, 0])
      .lineTo([50, 2])
      .lineTo([2, 2])
      .customCorner(3)
      .lineTo([2, 30])
      .lineTo([0, 30])
      .close()
      .fillet(5, (corners) => corners.atPoint([0, 0]));
    const { sheet, rounds } = await featuresOf(section.sketchOnPlane('XZ').extrude(40) as Shape3D, type);
    expect([sheet, sorted(rounds.map(({ radius }) => radius))]).toMatchObject([
      { thickness: 2, isFlat: false },
      ['3', '5'],
    ]);
    expect((await featuresOf(block(), type)).sheet).toBeUndefined();
  });

  test('a part that lies skew has its own frame, and the same sizes in it', async () => {
    const design = randomPlate(2);
    const found = await featuresOf(build(design).rotate(23, [0, 0, 0], [1, 2, 3]).translate([300, -200, 100]), type);
    expect(sizesOf(found)).toEqual(sizeOf(design));
    expect(found.holeSets.map(({ holes }) => holes.length).sort()).toEqual(
      design.drillings.map(({ entries }) => entries.length).sort(),
    );
  });

  test('overall sizes are those of the true surfaces, where the mesh falls short', async () => {
    const knob = makeCylinder(20, 10).fuse(makeSphere(12).translate([0, 0, 10]));
    const { farthest } = await featuresOf(knob.rotate(7), type);
    const slanted = new Vector3(3, 1, -2).normalize();
    expect(farthest(slanted).dot(slanted)).toBeCloseTo(20 * Math.hypot(slanted.x, slanted.y), 4);
    const steep = new Vector3(1, 2, 9).normalize();
    expect(farthest(steep).dot(steep)).toBeCloseTo(12 + 10 * steep.z, 4);
  });
});

test('a mirrored instance has holes, and not pins', async () => {
  const shape = drill(makeBox([0, 0, 0], [30, 20, 10]), { diameter: 5, depth: 4, entries: [[10, 10, 10]], axis: DOWN });
  const [{ geometry }] = meshesOf((await modelOf(shape, 'step')).root);
  const { holes, bosses } = findFeatures(geometry, new Matrix4().makeScale(-2, 2, 2));
  expect(plain([holes, bosses])).toMatchObject([[{ entry: [-20, 20, 20], diameter: 10, depth: 8 }], []]);
});

test('a hole that a STEP file holds as splines is fitted', async () => {
  const shape = drill(makeBox([0, 0, 0], [30, 20, 10]), { diameter: 5, entries: [[10, 10, 10]], axis: DOWN });
  const [{ geometry }] = meshesOf((await modelOf(shape, 'step')).root);
  const { faces, edges } = geometry.userData.brep;
  geometry.userData.brep = { faces: faces.map(() => ({ type: 'freeform' })), edges };
  expect(plain(findFeatures(geometry).holes)).toMatchObject([{ entry: [10, 10, 10], diameter: 5, isThrough: true }]);
});

describe.skipIf(!hasCorpus)('on the corpus', () => {
  // Model-labelled, from the files' cylinders and pictures of the parts: count and diameter in the file's unit.
  test.each([
    ['nist-ctc-01-ap242', 'mm', '4×35 4×25 2×20'],
    ['nist-ctc-03-inch', 'in', '1×2 1×1.5 1×1.065 4×0.625 4×0.438 4×0.188'],
    ['nist-ctc-04', 'mm', '30×14 2×12.1 4×12 4×10.106 2×10 12×6.647'],
    ['nist-ctc-05-inch', 'in', '1×10 10×0.75 3×0.422 3×0.422 4×0.313'],
  ])('%s has every hole, and its logo has no features', async (name, unit, holes) => {
    const model = await loadCorpus(`parts/${name}.step`, { tessellator });
    const [{ geometry, matrixWorld }] = meshesOf(model.root);
    const { holeSets, bosses } = findFeatures(geometry, matrixWorld);
    const written = (mm: number) => Math.round((1000 * mm) / (unit === 'in' ? 25.4 : 1) + 1e-3) / 1000;
    expect(model.authoredUnit).toBe(unit);
    expect(holeSets.map((set) => `${set.holes.length}×${written(set.holes[0].diameter)}`).join(' ')).toBe(holes);
    expect(bosses).toEqual([]);
  });
});
