import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { planAssembly } from '../../src/assembly/plan/plan.js';
import type { GivenStep } from '../../src/assembly/types.js';
import {
  block,
  circle,
  cup,
  machine,
  moveOf,
  nut,
  type Part,
  prism,
  rectangle,
  ring,
  rolesByStep,
  screw,
  UP,
} from './machines.js';

const HOLE = [circle(4.2, 70, 0)];
const PARTS: Part[] = [
  { role: 'base', geometry: prism(rectangle(200, 100), 10, HOLE), at: [0, 0, -10] },
  { role: 'case', geometry: cup(50, 60, 3) },
  { role: 'content', geometry: block(10, 10, 10), at: [0, 0, 3] },
  { role: 'lid', geometry: prism(circle(56), 3), at: [0, 0, 60] },
  { role: 'bracket', geometry: prism(rectangle(30, 30, 70), 4, HOLE) },
  { role: 'washer', geometry: ring(4.4, 9, 1), at: [70, 0, 4] },
  { role: 'bolt', geometry: screw(4, 12), at: [70, 0, 5] },
  { role: 'post', geometry: block(12, 12, 30), at: [-70, 0, 0] },
];
const own = machine(PARTS);

/** Each step is its roles, after `name:` if it builds one. */
const stepsOf = (...lines: string[]): GivenStep[] =>
  lines.map((line) => {
    const [, builds, roles] = /^(?:(\w+): )?(.*)$/.exec(line);
    return {
      builds,
      add: roles.split(' ').map((role) => (own.body(role) < 0 ? { build: role } : { bodies: [own.body(role)] })),
    };
  });

const planOf = (steps: GivenStep[]) => planAssembly(own.bodies, { up: UP, steps });
const linesOf = (steps: GivenStep[]) => rolesByStep(planOf(steps), own).map((roles) => roles.join(' '));

test("the author's order is kept, and the ways are worked out", () => {
  const lines = ['base', 'post', 'case', 'bracket', 'content', 'washer bolt', 'lid'];
  const plan = planOf(stepsOf(...lines));
  expect(linesOf(stepsOf(...lines))).toEqual(lines);
  expect(plan.steps.map(({ given }) => given)).toEqual([...lines.keys()]);
  expect(plan.moves.slice(1).map(({ direction }) => direction.z)).toEqual(Array(7).fill(1));
  expect(plan.warnings).toEqual([]);
});

test.each([
  ['with no way given', undefined],
  ['from inside the closed case', new Vector3(0, 0, 15)],
  ['through the lid', new Vector3(0, 0, 90)],
])('a part that comes after its lid is warned of, %s', (_, from) => {
  const steps = stepsOf('base case', 'lid', 'content', 'post bracket washer bolt');
  steps[2].add[0].from = from;
  const plan = planOf(steps);
  expect(plan.warnings).toEqual([expect.stringMatching(/^Step 3\b.*"content"/)]);
  expect(moveOf(plan, own, 'content').isFree).toBe(false);
});

test('a part that comes before what carries it is warned of', () => {
  const { warnings } = planOf(stepsOf('base', 'content', 'case', 'lid post bracket washer bolt'));
  expect(warnings.join(' ')).toMatch(/Nothing is there to carry "content" \(step 2\)/);
});

test('a screw that comes before a part that it holds is warned of', () => {
  const { warnings } = planOf(stepsOf('bracket', 'washer bolt', 'base', 'case content lid post'));
  expect(warnings).toEqual([expect.stringMatching(/^Step 3\b.*"base".*"bolt"/)]);
});

test('a path with corners is kept, and checked on each leg', () => {
  const pathWith = (x: number) => {
    const steps = stepsOf('base case content lid', 'post');
    Object.assign(steps[1].add[0], { from: new Vector3(x, 0, 5), via: [new Vector3(0, 0, 5)] });
    const { path, isFree } = moveOf(planOf(steps), own, 'post');
    return [path.map((stop) => stop.toArray()), isFree];
  };
  expect(pathWith(-40)).toEqual([
    [
      [-40, 0, 5],
      [0, 0, 5],
    ],
    true,
  ]);
  expect(pathWith(60)[1]).toBe(false);
});

test("a revision's new parts take their places among the steps", () => {
  expect(linesOf(stepsOf('base case', 'lid', 'bracket bolt', 'post'))).toEqual([
    'base case',
    'content',
    'lid',
    'bracket washer bolt',
    'post',
  ]);
  expect(linesOf(stepsOf('base bracket', 'case', 'content', 'lid', 'post'))[0]).toBe('base bracket washer bolt');
});

test('equal new screws each join the step of their own part', () => {
  const holes = [70, -70].map((x) => circle(4.2, x, 0));
  const bolt = screw(4, 12);
  const revised = machine([
    { role: 'base', geometry: prism(rectangle(200, 100), 10, holes), at: [0, 0, -10] },
    { role: 'left', geometry: prism(rectangle(30, 30, 70), 4, [holes[0]]) },
    { role: 'right', geometry: prism(rectangle(40, 30, -70), 4, [holes[1]]) },
    { role: 'bolt 1', geometry: bolt, at: [70, 0, 4] },
    { role: 'bolt 2', geometry: bolt, at: [-70, 0, 4] },
    { role: 'pad', geometry: block(10, 10, 10), at: [-58, 0, 4] },
  ]);
  const steps = ['base', 'left', 'right'].map((role) => ({ add: [{ bodies: [revised.body(role)] }] }));
  expect(rolesByStep(planAssembly(revised.bodies, { up: UP, steps }), revised)).toEqual([
    ['base'],
    ['left', 'bolt 1'],
    ['right', 'bolt 2'],
    ['pad'],
  ]);
});

test('a new screw goes in after the washer that is listed, and before the nut', () => {
  const longer = machine([
    ...PARTS.map((part) => (part.role === 'bolt' ? { ...part, geometry: screw(4, 20) } : part)),
    { role: 'nut', geometry: nut(4), at: [70, 0, -13.2] },
  ]);
  const steps = stepsOf('base case content lid post', 'bracket washer');
  steps[1].add.push({ bodies: [longer.body('nut')] });
  const plan = planAssembly(longer.bodies, { up: UP, steps });
  expect(rolesByStep(plan, longer)[1]).toEqual(['bracket', 'washer', 'bolt', 'nut']);
  expect(plan.warnings).toEqual([]);
});

test('a single step of the author has all that it needs before it', () => {
  const plan = planOf(stepsOf('lid'));
  const order = rolesByStep(plan, own).flat();
  expect(order.filter((role) => ['base', 'case', 'content', 'lid'].includes(role))).toEqual([
    'base',
    'case',
    'content',
    'lid',
  ]);
  expect(plan.warnings).toEqual([]);
});

test("the author's sub-assembly is built where the steps say, and takes in its new parts", () => {
  const steps = stepsOf('Pot: case', 'base post', 'Pot: lid', 'bracket washer bolt', 'Pot');
  expect(linesOf(steps)).toEqual(['case', 'base post', 'content', 'lid', 'bracket washer bolt', 'Pot']);
  expect(planOf(steps).warnings).toEqual([]);
});

test('slips are warned of, and each part is still added once', () => {
  const plan = planOf(stepsOf('base post', 'post Nothing', 'Loop: case Loop'));
  expect(plan.warnings.join('\n')).toMatch(/"Loop", which no other[\s\S]*"post" a second time[\s\S]*"Nothing"/);
  expect(plan.moves.filter(({ piece }) => piece.type === 'unit')).toHaveLength(PARTS.length);
});
