import { OrthographicCamera, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { keeperOf } from '../../src/documents/manual/booklet.js';
import { Catalogue } from '../../src/documents/manual/catalogue.js';
import { decidedOf } from '../../src/documents/manual/decided.js';
import { Design } from '../../src/documents/manual/design.js';
import { viewportsOf } from '../../src/documents/manual/steps/draw-cell.js';
import { layOutSteps } from '../../src/documents/manual/steps/steps.js';
import { paperFor } from '../../src/documents/paper.js';
import { PartMap } from '../../src/page/balloons/part-map.js';
import { stage } from '../../src/stage/index.js';
import { loadFromDisk } from '../io/support.js';
import { corpusPath, hasCorpus, manifest } from '../support/corpus.js';
import { tessellator } from '../support/tessellator.js';
import { manualScene, resolver } from './support.js';

const SLOW = { timeout: 600_000 };
const CELLS = 48;

/** A manual's steps with their places on the page, but not drawn. */
async function stepsOf(path, settings = {}) {
  const model = await loadFromDisk(path, { normals: false, tessellator });
  const scene = await manualScene({ models: [{ source: path }], ...settings });
  const paper = paperFor(scene, { widthMm: 210, heightMm: 297 });
  const staged = stage(paper.scene, [model], { shaded: false });
  const booklet = {
    stage: staged,
    paper,
    design: await Design.of(paper, resolver),
    options: {},
    keep: keeperOf(paper.scene, staged),
  };
  const cells = (await layOutSteps(booklet, new Catalogue(booklet, (name) => name), async () => {})).flat();
  return {
    staged,
    cells,
    decided: decidedOf(
      scene,
      staged,
      'Title',
      cells.map(({ action }) => action),
    ),
  };
}

/** With a depth buffer over the posed stage, where the layout casts rays at the plan's bodies. */
function measure(staged, move, viewport) {
  const { right, up, back } = viewport.basis;
  const middle = move.piece.box.getCenter(new Vector3()).add(move.path[0] ?? new Vector3());
  const radius = move.piece.box.getSize(new Vector3()).length() / 2;
  const far = 4 * staged.bounds.getSize(new Vector3()).length();
  const camera = new OrthographicCamera(-radius, radius, radius, -radius, -far, far);
  camera.matrixWorld.makeBasis(right, up, back).setPosition(middle);
  camera.matrixWorldInverse.copy(camera.matrixWorld).invert();
  const map = new PartMap(camera, CELLS, CELLS);
  const draw = (body, part) => {
    const { mesh } = staged.bodies[body];
    const endCorner = (mesh.geometry.index ?? mesh.geometry.attributes.position).count;
    map.draw({ mesh, worldFromLocal: mesh.matrix, firstCorner: 0, endCorner, part });
  };
  for (const body of move.piece.bodies) draw(body, 1);
  const whole = map.parts.filter((part) => part === 1).length;
  for (const { body } of viewport.placed) {
    const { mesh } = staged.bodies[body];
    if (!mesh.geometry.boundingSphere) mesh.geometry.computeBoundingSphere();
    const sphere = mesh.geometry.boundingSphere.clone().applyMatrix4(mesh.matrix);
    const isNear = sphere.center.sub(middle).projectOnPlane(back).length() < sphere.radius + radius;
    if (isNear && !move.piece.bodies.includes(body)) draw(body, 0);
  }
  const [[x, y], cellMm] = [viewport.onPage(middle), (2 * radius * viewport.scale) / CELLS];
  const along = (index) => (index + 0.5 - CELLS / 2) * cellMm;
  const seen = map.parts.filter(
    (part, cell) => part === 1 && viewport.region(x + along(cell % CELLS), y + along(Math.floor(cell / CELLS))) > -1,
  );
  return seen.length / whole;
}

const FILES = [
  'examples/models/gearbox.step',
  ...manifest
    .map(({ file }) => file)
    .filter((file) => /^assemblies\/|sonicator_tool_assembly|box_sides/.test(file))
    .map(corpusPath),
];

test.each(FILES)('in the manual of %s, each part is added once and can be seen in its step', SLOW, async (path) => {
  const { staged, cells } = await stepsOf(path);
  const moves = cells.flatMap(({ action: { step } }) => [step, ...step.repeats].flatMap((own) => own.moves));
  const added = moves.flatMap(({ piece }) => (piece.type === 'unit' ? piece.bodies : []));
  expect(added.sort((a, b) => a - b)).toEqual([...staged.bodies.keys()]);

  const unseen = cells.flatMap((cell) => {
    const { step, index, heading } = cell.action;
    staged.setStep(index, 0);
    const viewports = viewportsOf(cell, 1);
    // The first picture has all the parts, and an inset only some.
    const isIn = (own, move) => own === viewports[0] || own.placed.some((placed) => placed.move === move);
    const isSeen = (move) => viewports.some((own) => isIn(own, move) && measure(staged, move, own) >= 0.2);
    return step.moves.filter((move) => !isSeen(move)).map(({ piece }) => `${piece.name} in step ${heading.number}`);
  });
  expect(unseen).toEqual([]);
});

describe.skipIf(!hasCorpus)('the trolley', () => {
  test('keeps its numbers, texts and order from 2016 to 2017', SLOW, async () => {
    const [before, after] = [2016, 2017].map((year) => corpusPath(`assemblies/cnc-trolley-x-${year}.step`));
    const { decided: plan } = await stepsOf(before);
    for (const item of plan.items) Object.assign(item, { number: 100 - item.number, partNumber: `P-${item.number}` });
    for (const [index, step] of plan.manual.steps.entries()) step.text = `Text ${index}`;
    plan.manual.steps.splice(-2, 0, plan.manual.steps.pop());

    const { staged, decided } = await stepsOf(after, plan);
    const names = new Set(staged.parts.flatMap(({ name, path }) => [name, ...path]));
    const [kept, left] = [true, false].map((isThere) => plan.items.filter(({ part }) => names.has(part) === isThere));
    expect([kept.length, left.length]).toEqual([10, 7]);
    expect(decided.items).toEqual(
      expect.arrayContaining([...kept, ...left.map((item) => ({ ...item, retired: true }))]),
    );
    expect(decided.items.slice(plan.items.length).map(({ number }) => number)).toEqual([
      100, 101, 102, 103, 104, 105, 106,
    ]);
    for (const { part } of left) expect(staged.authored.listing.warnings.join()).toContain(part);

    const textsOf = ({ manual }) => manual.steps.flatMap(({ text }) => text ?? []);
    expect(textsOf(decided)).toEqual(textsOf(plan));
    const stepOf = ({ manual }, name) => manual.steps.find(({ add }) => add.some(({ part }) => part === name)).text;
    for (const { part } of kept.slice(0, 2)) expect(stepOf(decided, part)).toBe(stepOf(plan, part));
    const added = staged.plan.moves.flatMap(({ piece }) => (piece.type === 'unit' ? piece.bodies : []));
    expect(added.sort((a, b) => a - b)).toEqual([...staged.bodies.keys()]);
  });
});
