import { Matrix4, PlaneGeometry, SphereGeometry, TorusGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { planAssembly } from '../../src/assembly/plan/plan.js';
import type { Plan } from '../../src/assembly/types.js';
import {
  block,
  circle,
  cup,
  type Machine,
  machine,
  moveOf,
  nut,
  type Part,
  prism,
  type Random,
  rectangle,
  ring,
  rolesByStep,
  saved,
  screw,
  seeded,
  summary,
  turned,
  UP,
} from './machines.js';
import { sweep } from './sweep.js';

const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 10) }, (_, k) => k + 1);

const planOf = ({ bodies, up }: Machine) => planAssembly(bodies, { up });

/** Free by the independent sweep, each part once, and the same again from its saved form. */
function soundPlanOf(own: Machine): Plan {
  const plan = planOf(own);
  expect(plan.warnings).toEqual([]);
  expect(
    sweep(plan, own.bodies)
      .filter(({ hits, isSeen }) => hits.length > 0 || !isSeen)
      .map(({ move }) => own.roles[move.piece.bodies[0]]),
  ).toEqual([]);
  const added = plan.moves.flatMap(({ piece }) => (piece.type === 'unit' ? piece.bodies : []));
  expect(added.sort((a, b) => a - b)).toEqual([...own.bodies.keys()]);
  expect(summary(planAssembly(own.bodies, { up: own.up, steps: saved(plan) }))).toEqual(summary(plan));
  return plan;
}

const riseOf = (plan: Plan, own: Machine, role: string) => moveOf(plan, own, role).path[0].dot(own.up);
const isAlong = (plan: Plan, own: Machine, role: string, sign: number) =>
  sign * moveOf(plan, own, role).direction.dot(own.up) > 0.9999;

describe.each(SEEDS)('seed %i', (seed) => {
  test('a stack is built from the bottom up', () => {
    const random = seeded(seed);
    let height = 0;
    const parts = Array.from({ length: random.count(3, 8) }, (_, k): Part => {
      const [width, thickness] = [100 - 8 * k + random.between(-6, 6), random.between(2, 15)];
      height += thickness;
      return {
        role: `layer${k}`,
        geometry: block(width, 0.7 * width, thickness),
        at: [random.between(-4, 4), 0, height - thickness],
      };
    });
    const own = machine(parts, random);
    const plan = soundPlanOf(own);
    expect(rolesByStep(plan, own).flat()).toEqual(parts.map(({ role }) => role));
    for (const { role } of parts.slice(1)) expect(isAlong(plan, own, role, 1)).toBe(true);
  });

  test('bolts come after all their plates, from above, and their nuts from below', () => {
    const random = seeded(seed);
    const { parts, plates, bolts } = boltedPlates(random);
    const own = machine(parts, random);
    const plan = soundPlanOf(own);
    const steps = rolesByStep(plan, own);
    expect(steps.flat().slice(0, plates.length)).toEqual(plates);
    expect(steps).toHaveLength(plates.length - 1);
    for (const k of bolts) {
      const row = [`washer ${k}`, ...plates.toReversed(), `washer ${k + 50}`, `nut ${k}`];
      const { joint, piece } = moveOf(plan, own, `bolt ${k}`);
      expect(piece).toMatchObject({ kind: 'screw' });
      expect(joint.stack.map(({ bodies }) => own.roles[bodies[0]])).toEqual(row);
      expect(steps.at(-1)).toEqual(expect.arrayContaining([`bolt ${k}`, `nut ${k}`]));
      const rises = [`bolt ${k}`, row[0], row[1], ...row.slice(-2)].map((role) => riseOf(plan, own, role));
      expect(rises).toEqual(rises.toSorted((a, b) => b - a));
      expect(isAlong(plan, own, `bolt ${k}`, 1) && isAlong(plan, own, `nut ${k}`, -1)).toBe(true);
    }
  });

  test('what is shut in a case goes in before the lid, and stands off above the rim', () => {
    const random = seeded(seed);
    const [inner, height, side] = [random.between(50, 90), random.between(30, 70), random.between(8, 20)];
    const lid = turned(
      [
        [0, -2],
        [inner / 2, -2],
        [inner / 2, 0],
        [inner / 2 + 3, 0],
        [inner / 2 + 3, 3],
        [0, 3],
      ],
      27,
    );
    const own = machine(
      [
        { role: 'case', geometry: cup(inner, height, 3) },
        { role: 'content', geometry: block(side, side, side), at: [random.between(-8, 8), 0, 3] },
        { role: 'lid', geometry: lid, at: [0, 0, height] },
      ],
      random,
    );
    const plan = soundPlanOf(own);
    expect(rolesByStep(plan, own)).toEqual([['case', 'content'], ['lid']]);
    expect(riseOf(plan, own, 'content')).toBeGreaterThan(own.scale * (height - 3));
    expect(plan.blockersOf(moveOf(plan, own, 'content'))).toEqual([moveOf(plan, own, 'lid')]);
  });

  test('wheels go onto a stepped shaft from the end that they can', () => {
    const random = seeded(seed);
    const [length, step, fit] = [random.between(40, 70), random.between(0.6, 2), random.between(-0.03, 0.05)];
    const shaft = turned(
      [
        [0, -length],
        [6, -length],
        [6, -4],
        [6 + step, -4],
        [6 + step, 4],
        [6, 4],
        [6, length],
        [0, length],
      ],
      31,
    );
    const own = machine(
      [
        { role: 'shaft', geometry: shaft },
        { role: 'wheel', geometry: ring(12 + fit, 34, 8), at: [0, 0, 4] },
        { role: 'collar', geometry: ring(12 + fit, 20, 9), at: [0, 0, 12] },
        { role: 'disc', geometry: ring(12 + fit, 28, 7), at: [0, 0, -11] },
      ],
      random,
    );
    const plan = soundPlanOf(own);
    const order = rolesByStep(plan, own).flat();
    expect(order.filter((role) => role !== 'disc')).toEqual(['shaft', 'wheel', 'collar']);
    expect([isAlong(plan, own, 'wheel', 1), isAlong(plan, own, 'disc', -1)]).toEqual([true, true]);
  });
});

/** The holes may be smaller than the bolts, as tapped ones are modelled. */
function boltedPlates(random: Random) {
  const size = random.count(3, 8);
  const places = rectangle(random.between(40, 70), 40).slice(0, random.count(1, 4));
  const hole = size * [0.84, 1, 1.1][random.count(0, 2)];
  const parts: Part[] = [];
  let top = 0;
  for (let k = random.count(2, 4); k > 0; k--) {
    const thickness = random.between(2, 10);
    const geometry = prism(
      rectangle(95 + 6 * k, 70),
      thickness,
      places.map(({ x, y }) => circle(hole, x, y)),
    );
    parts.push({ role: `plate${k}`, geometry, at: [0, 0, top] });
    top += thickness;
  }
  const plates = parts.map(({ role }) => role);
  const style = { hasSocket: random.next() < 0.5, isThreaded: random.next() < 0.5 };
  const [bolt, washer, hex] = [
    screw(size, top + 2 + 1.4 * size, style),
    ring(1.1 * size, 2.2 * size, 0.8),
    nut(size, Math.min(hole, size)),
  ];
  for (const [k, { x, y }] of places.entries()) {
    parts.push(
      { role: `bolt ${k}`, geometry: bolt, at: [x, y, top + 0.8] },
      { role: `washer ${k}`, geometry: washer, at: [x, y, top] },
      { role: `washer ${k + 50}`, geometry: washer, at: [x, y, -0.8] },
      { role: `nut ${k}`, geometry: hex, at: [x, y, -0.8], isUpsideDown: true },
    );
  }
  return { parts, plates, bolts: [...places.keys()] };
}

const BASE: Part = { role: 'base', geometry: block(120, 80, 10), at: [0, 0, -10] };

describe('ways', () => {
  test('a key under a ledge goes in round a corner', () => {
    // A slot that runs along x under a roof, and comes up at its end. Its sides are two further parts of one unit.
    const outline = [
      [0, 0],
      [60, 0],
      [60, 30],
      [50, 30],
      [50, 10],
      [10, 10],
      [10, 20],
      [39, 20],
      [39, 30],
      [0, 30],
    ];
    const middle = prism(
      outline.map(([x, y]) => rectangle(0, 0, x, y)[0]),
      10,
    ).rotateX(Math.PI / 2);
    const own = machine([
      { role: 'case', geometry: middle, keptWith: 1 },
      { role: 'front', geometry: block(60, 2, 30), at: [30, 1, 0], keptWith: 1 },
      { role: 'back', geometry: block(60, 2, 30), at: [30, -11, 0], keptWith: 1 },
      { role: 'key', geometry: block(10, 10, 10), at: [15, -5, 10] },
    ]);
    const [start, corner] = moveOf(soundPlanOf(own), own, 'key').path;
    expect([corner.y, corner.z, start.x]).toEqual([0, 0, corner.x]);
    expect(start.z).toBeGreaterThan(20);
  });

  test('a ball in a bottle is still added, with a warning that names it', () => {
    const bottle = turned([
      [0, 0],
      [22, 0],
      [22, 40],
      [6, 50],
      [4, 50],
      [20, 39],
      [20, 2],
      [0, 2],
    ]);
    const own = machine([
      { role: 'bottle', geometry: bottle },
      { role: 'ball', geometry: new SphereGeometry(10, 16, 12), at: [0, 0, 12] },
    ]);
    const plan = planOf(own);
    expect(plan.warnings).toEqual([expect.stringMatching(/no free way.*"ball".*"bottle"/)]);
    expect(moveOf(plan, own, 'ball')).toMatchObject({ isFree: false, direction: UP });
    expect(sweep(plan, own.bodies).map(({ hits }) => hits.length)).toEqual([0, 1]);
  });

  test('a lip of one part in two hundred holds a panel down', () => {
    const own = machine([
      { role: 'base', geometry: block(220, 120, 10), at: [0, 0, -10] },
      { role: 'panel', geometry: block(200, 100, 3) },
      { role: 'frame', geometry: prism(rectangle(220, 120), 3, [rectangle(198, 98)]), at: [0, 0, 3] },
    ]);
    const plan = soundPlanOf(own);
    expect(plan.blockersOf(moveOf(plan, own, 'panel'))).toEqual([moveOf(plan, own, 'frame')]);
  });

  test('parts that can only go in together are built apart', () => {
    const spool = turned([
      [0, 0],
      [19, 0],
      [19, 4],
      [6, 4],
      [6, 14],
      [19, 14],
      [19, 18],
      [0, 18],
    ]);
    const own = machine([
      { role: 'case', geometry: cup(40, 30, 4) },
      { role: 'spool', geometry: spool, at: [0, 0, 4] },
      { role: 'shoe', geometry: block(12, 8, 10), at: [12, 0, 8] },
    ]);
    expect(rolesByStep(soundPlanOf(own), own)).toEqual([
      ['spool', 'shoe'],
      ['case', 'Object assembly'],
    ]);
  });

  test('parts that are screwed only to each other are built apart', () => {
    const own = machine([
      { role: 'case', geometry: cup(50, 30, 4) },
      { role: 'lid', geometry: prism(circle(58), 4, [circle(4.2)]), at: [0, 0, 30] },
      { role: 'knob', geometry: prism(rectangle(24, 24), 8, [circle(3.3)]), at: [0, 0, 34] },
      { role: 'bolt', geometry: screw(4, 10), at: [0, 0, 30], isUpsideDown: true },
    ]);
    expect(rolesByStep(soundPlanOf(own), own)).toEqual([
      ['lid', 'knob', 'bolt'],
      ['case', 'Object assembly'],
    ]);
  });

  test('a clip in a groove is forced, and not the wheel that it holds', () => {
    const shaft = turned([
      [0, -60],
      [9, -60],
      [9, 0],
      [6, 0],
      [6, 10],
      [5.3, 10],
      [5.3, 11],
      [6, 11],
      [6, 14],
      [0, 14],
    ]);
    const own = machine([
      { role: 'shaft', geometry: shaft },
      { role: 'wheel', geometry: ring(12, 40, 10) },
      { role: 'clip', geometry: ring(10.6, 16, 1), at: [0, 0, 10] },
    ]);
    const plan = planOf(own);
    expect(rolesByStep(plan, own).flat()).toEqual(['shaft', 'wheel', 'clip']);
    expect(plan.warnings).toEqual([expect.stringMatching(/for "clip", which passes through "shaft"/)]);
    own.bodies[own.body('clip')].name = 'Sicherungsring 12x1';
    expect(planOf(own).warnings).toEqual([]);
  });

  test('a lid that snaps on is forced, and none of the many parts under it', () => {
    const box = turned(
      [
        [0, 0],
        [43, 0],
        [43, 27],
        [44, 27],
        [44, 30],
        [40, 30],
        [40, 3],
        [0, 3],
      ],
      48,
    );
    const lid = turned(
      [
        [43.2, 24],
        [46, 24],
        [46, 33],
        [0, 33],
        [0, 30],
        [44, 30],
        [44, 27],
        [43.2, 27],
        [43.2, 24],
      ],
      48,
    );
    const contents = circle(60, 0, 0, 30).map(
      ({ x, y }, k): Part => ({ role: `peg${k}`, geometry: block(3, 3, 5 + k / 2), at: [x, y, 3] }),
    );
    const own = machine([{ role: 'case', geometry: box }, { role: 'lid', geometry: lid }, ...contents]);
    const plan = planOf(own);
    expect(rolesByStep(plan, own).at(-1)).toEqual(['lid']);
    expect(plan.warnings).toEqual([expect.stringMatching(/for "lid"/)]);
  });

  test('a rule gives the direction, or holds a part in place', () => {
    const parts: Part[] = [BASE, { role: 'block', geometry: block(20, 20, 20), direction: new Vector3(1, 0, 0) }];
    const own = machine(parts);
    expect(moveOf(planOf(own), own, 'block').direction).toEqual(new Vector3(1, 0, 0));
    const held = machine([BASE, { role: 'block', geometry: block(20, 20, 20), explode: false }]);
    expect(planOf(held).moves.map(({ path }) => Math.sign(path[0]?.z ?? 0))).toEqual([0, -1]);
  });
});

describe('what a builder expects', () => {
  const BLOCK: Part = {
    role: 'block',
    geometry: prism(rectangle(90, 90), 30, [circle(20)]),
    at: [0, 0, -30],
    explode: false,
  };

  test('an end bolt goes into its shaft after the pulley that its washer clamps', () => {
    const shaft = turned([
      [0, -30],
      [10, -30],
      [10, 40],
      [2.5, 40],
      [2.5, 22],
      [0, 22],
    ]);
    const own = machine(
      [
        BLOCK,
        { role: 'shaft', geometry: shaft },
        { role: 'pulley', geometry: ring(20, 70, 41) },
        { role: 'washer', geometry: ring(6.4, 26, 3), at: [0, 0, 41] },
        { role: 'bolt', geometry: screw(6, 16), at: [0, 0, 44] },
      ],
      seeded(2),
    );
    const [first] = rolesByStep(soundPlanOf(own), own);
    expect([...first.slice(0, 2).sort(), ...first.slice(2)]).toEqual(['pulley', 'shaft', 'washer', 'bolt']);
  });

  test('a spacer does not wait in mid-air for its shaft', () => {
    const own = machine([
      BLOCK,
      { role: 'shaft', geometry: prism(circle(20), 110), at: [0, 0, -30] },
      { role: 'spacer', geometry: ring(20, 26, 15) },
      { role: 'key', geometry: block(6, 6, 20), at: [12.9, 0, 50] },
    ]);
    const order = rolesByStep(soundPlanOf({ ...own, up: new Vector3(1, 0, 0) }), own).flat();
    expect(order).toEqual(['block', 'shaft', 'spacer', 'key']);
  });

  test('equal casters are built once, and their cramped nuts get a step of their own', () => {
    const places = [-100, 100];
    const [plate, wheel, axle, bolt, hex] = [
      prism(rectangle(76, 40), 3, [circle(6.6, 28)]),
      ring(8.2, 64, 10).rotateX(Math.PI / 2),
      screw(8, 20).rotateX(Math.PI / 2),
      screw(6, 30),
      nut(6),
    ];
    const leg = prism(rectangle(30, 60, 0, -30), 10, [circle(6.8, 0, -45)]).rotateX(Math.PI / 2);
    const holes = places.map((x) => circle(6.6, x + 28));
    const own = machine([
      { role: 'deck', geometry: prism(rectangle(400, 300), 18, holes) },
      ...places.flatMap((x, k): Part[] => [
        { role: `plate ${k}`, geometry: plate, at: [x, 0, -3], keptWith: k },
        { role: `leg ${k}`, geometry: leg, at: [x, 15, -3], keptWith: k },
        { role: `wheel ${k}`, geometry: wheel, at: [x, 5, -48] },
        { role: `axle ${k}`, geometry: axle, at: [x, -5, -48] },
        { role: `bolt ${k}`, geometry: bolt, at: [x + 28, 0, 18] },
        { role: `nut ${k}`, geometry: hex, at: [x + 28, 0, -3], isUpsideDown: true },
      ]),
    ]);
    const { steps } = soundPlanOf(own);
    expect(steps.map(({ moves, repeats }) => [moves.length, repeats.length])).toEqual([
      [3, 1],
      [3, 0],
      [4, 0],
    ]);
    expect(steps[1].moves[1].path[0].z).toBeLessThan(-30);
  });

  test('a loose key stays out of its sub-assembly, and takes no step of its own', () => {
    const groups = [{ name: 'Carrier' }];
    const own = machine([
      BASE,
      { role: 'carrier', geometry: block(60, 40, 10), at: [-20, 0, 0], groups },
      { role: 'post', geometry: block(20, 20, 30), at: [-35, 0, 10], groups },
      { role: 'cap', geometry: block(24, 24, 5), at: [-35, 0, 40], groups },
      { role: 'key', geometry: block(8, 3, 3), at: [0, 0, 10], groups },
    ]);
    expect(rolesByStep(soundPlanOf(own), own).at(-1)).toEqual(['base', 'Carrier', 'key']);
  });

  test('slats are laid on from above, also under a gantry, and stand off alike', () => {
    const slats = [-2, -1, 0, 1, 2].map(
      (k): Part => ({ role: `slat ${k + 2}`, geometry: block(10, 400, 8), at: [10 * k, 0, 0] }),
    );
    const own = machine([
      { role: 'frame', geometry: prism(rectangle(80, 400), 10, [rectangle(60, 380)]), at: [0, 0, -10], keptWith: 1 },
      { role: 'gantry', geometry: block(80, 20, 10), at: [0, 0, 60], keptWith: 1 },
      ...slats,
    ]);
    const plan = soundPlanOf(own);
    expect(slats.map(({ role }) => moveOf(plan, own, role).direction.z)).toEqual([1, 1, 1, 1, 1]);
    expect(new Set(slats.map(({ role }) => riseOf(plan, own, role))).size).toBe(1);
  });

  test('a long rod is shown half way into its tube', () => {
    const own = machine([
      { role: 'tube', geometry: ring(10, 16, 300), explode: false },
      { role: 'rod', geometry: prism(circle(10), 300) },
    ]);
    const [start] = moveOf(soundPlanOf(own), own, 'rod').path;
    expect(start.length()).toBeGreaterThan(100);
    expect(start.length()).toBeLessThan(180);
  });

  test.each([
    [6, 5],
    [24, 8],
  ])('%i sorts of plain part take %i steps', (count, steps) => {
    const posts = Array.from(
      { length: count - 1 },
      (_, k): Part => ({
        role: `post${k}`,
        geometry: block(6, 6, 40 + 2 * k),
        at: [10 * (k % 8) - 40, 20 * (k >> 3), 0],
      }),
    );
    expect(soundPlanOf(machine([BASE, ...posts])).steps).toHaveLength(steps);
  });
});

describe('units', () => {
  const ball = new SphereGeometry(2.5, 12, 8);
  const bearing: Part[] = [
    { role: 'outer', geometry: ring(24, 30, 8) },
    { role: 'inner', geometry: ring(10, 14, 8) },
    ...circle(19, 0, 0, 7).map(({ x, y }, k): Part => ({ role: `ball ${k}`, geometry: ball, at: [x, y, 4] })),
  ];

  test('a bearing is known by its balls, with no group and no name', () => {
    const own = machine([BASE, ...bearing], seeded(3));
    expect(
      soundPlanOf(own)
        .units.map(({ kind, bodies }) => `${kind} ${bodies.length}`)
        .sort(),
    ).toEqual(['bearing 9', 'part 1']);
  });

  test.each([
    ['Stepper motor', 2],
    ['Schrittmotor 42', 2],
    ['Motor mount', 3],
    ['Carriage', 3],
  ])('a group called %s makes %i units with its base', (name, count) => {
    const groups = [{ name }];
    const parts: Part[] = [
      { role: 'body', geometry: block(20, 20, 20), name: 'Body part', groups },
      { role: 'cap', geometry: block(20, 20, 4), name: 'End cap', at: [0, 0, 20], groups },
    ];
    expect(planOf(machine([BASE, ...parts])).units).toHaveLength(count);
  });

  test('a chain stays whole', () => {
    const flat = new TorusGeometry(5, 1, 8, 16);
    const links = Array.from({ length: 6 }, (_, k): Part => {
      const geometry = flat.clone().rotateX((k * Math.PI) / 2);
      return { role: `link ${k}`, geometry, at: [8 * k - 20, 0, 6] };
    });
    expect(soundPlanOf(machine([BASE, ...links])).units).toHaveLength(2);
  });

  test('a circuit board stays whole', () => {
    const groups = [{ name: 'A7' }];
    const chips = circle(36, 0, 0, 10).map(
      ({ x, y }, k): Part => ({
        role: `chip${k % 5} ${k}`,
        geometry: block(2 + (k % 5), 3, 1),
        at: [x, y, 1.5],
        groups,
      }),
    );
    expect(
      planOf(machine([BASE, { role: 'board', geometry: block(60, 50, 1.5), groups }, ...chips])).units,
    ).toHaveLength(2);
  });

  test('a name makes no fastener of a shape that is none', () => {
    const own = machine([BASE, { role: 'block', geometry: block(20, 10, 8), name: 'Screw and nut holder' }]);
    expect(planOf(own).units.map(({ kind }) => kind)).toEqual(['part', 'part']);
  });

  test('a repeated group is built once, and the screws that fix it stay out of it', () => {
    const [foot, post, bolt] = [prism(rectangle(30, 16), 5, [circle(4.2, 9, 0)]), block(8, 8, 25), screw(4, 12)];
    const places = [-40, 0, 40];
    const base = prism(
      rectangle(130, 80),
      10,
      places.map((x) => circle(3.3, x + 9, 0)),
    );
    const feet = places.flatMap((x, k): Part[] => {
      const groups = [{ name: 'Foot' }];
      return [
        { role: `foot ${k}`, geometry: foot, at: [x, 0, 0], groups },
        { role: `post ${k}`, geometry: post, at: [x - 8, 0, 5], groups },
        { role: `bolt ${k}`, geometry: bolt, at: [x + 9, 0, 5], groups },
      ];
    });
    const own = machine([{ ...BASE, geometry: base }, ...feet], seeded(5));
    const { steps } = soundPlanOf(own);
    expect(steps.map(({ build, moves, repeats }) => [build.name, moves.length, repeats.length])).toEqual([
      ['Foot', 2, 2],
      ['', 7, 0],
    ]);
  });
});

describe('any count of parts', () => {
  const cube = block(8, 8, 8);

  test('none, and one', () => {
    expect(planAssembly([], { up: UP }).steps).toEqual([]);
    expect(soundPlanOf(machine([BASE])).moves.map(({ path }) => path)).toEqual([[]]);
  });

  test('parts that touch nothing share a few steps, and a warning', () => {
    const own = machine(
      Array.from({ length: 20 }, (_, k) => ({ role: `part${k}`, geometry: block(5 + k, 5, 5), at: [0, 40 * k, 0] })),
    );
    const { steps, moves, warnings } = planOf(own);
    expect([steps.length, moves.length]).toEqual([3, 20]);
    expect(warnings).toEqual([expect.stringMatching(/Nothing is there to carry "part/)]);
  });

  test('a wall of a thousand bricks rises course by course', () => {
    const bricks = Array.from({ length: 1000 }, (_, k): Part => {
      const course = Math.floor(k / 50);
      return { role: `brick ${k}`, geometry: cube, at: [9 * (k % 50) + 4 * (course % 2), 0, 8 * course] };
    });
    const fractions: number[] = [];
    const own = machine([{ ...BASE, geometry: block(2000, 80, 10) }, ...bricks]);
    const plan = planAssembly(own.bodies, { up: UP, onProgress: (fraction) => fractions.push(fraction) });
    expect(plan.warnings).toEqual([]);
    expect(plan.steps.length).toBeGreaterThan(5);
    expect(plan.steps.length).toBeLessThan(41);
    const heights = plan.moves.slice(1).map(({ piece }) => piece.box.min.z);
    expect(heights).toEqual(heights.toSorted((a, b) => a - b));
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBe(1);
  });

  test('a heap is stacked unchecked, with a warning', () => {
    const { moves, warnings } = planOf(
      machine(Array.from({ length: 500 }, (_, k) => ({ role: `cube ${k}`, geometry: cube }))),
    );
    expect(moves).toHaveLength(500);
    expect(warnings).toEqual([expect.stringMatching(/heap.*no way in is checked/)]);
  });

  test("too many parts to check still follow the author's steps", () => {
    const { bodies } = machine(
      Array.from({ length: 5001 }, (_, k): Part => ({ role: `cube ${k}`, geometry: cube, at: [0, 0, 8 * k] })),
    );
    const from = new Vector3(30, 0, 0);
    const steps = [{ add: [{ bodies: [7] }] }, { add: [{ bodies: [3, 4], from }, { bodies: [9] }] }];
    const plan = planAssembly(bodies, { up: UP, steps });
    expect(plan.steps.slice(0, 3).map(({ given }) => given)).toEqual([0, 1, undefined]);
    expect(plan.moves.slice(0, 5).map(({ piece }) => piece.bodies)).toEqual([[7], [3, 4], [9], [0], [1]]);
    expect(plan.moves.slice(0, 2).map(({ path }) => path)).toEqual([[], [from]]);
    expect(plan.moves).toHaveLength(5000);
    expect(plan.warnings).toEqual([expect.stringMatching(/more than 5000 parts.*no way in is checked/)]);
  });

  test('mirrored, stretched, open and empty meshes are planned like any other', () => {
    const sheet = new PlaneGeometry(150, 100);
    const own = machine([
      BASE,
      { role: 'mirrored', geometry: cube, worldFromBody: new Matrix4().makeScale(-1, 1, 1) },
      { role: 'stretched', geometry: cube, worldFromBody: new Matrix4().makeScale(3, 2, 1).setPosition(0, 0, 8) },
      { role: 'sheet', geometry: sheet, at: [0, 0, 16] },
      { role: 'empty', geometry: block(0, 0, 0), at: [40, 0, 0] },
      { role: 'flattened', geometry: cube, worldFromBody: new Matrix4().makeScale(0, 0, 0) },
    ]);
    const plan = planOf(own);
    const order = rolesByStep(plan, own).flat();
    expect(order.filter((role) => !/empty|flattened/.test(role))).toEqual(['base', 'mirrored', 'stretched', 'sheet']);
    expect(order).toHaveLength(6);
    expect(plan.moves.flatMap(({ path }) => path).every((stop) => stop.length() > 0 && stop.length() < 1e3)).toBe(true);
  });

  test('a signal stops it', () => {
    const controller = new AbortController();
    const { bodies } = machine([BASE, { role: 'cube', geometry: cube }]);
    expect(() =>
      planAssembly(bodies, { up: UP, signal: controller.signal, onProgress: () => controller.abort() }),
    ).toThrow(/abort/);
  });
});
