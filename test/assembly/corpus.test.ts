import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { loadModel, parseScene, stage } from '../../dist/figure.js';
import { planAssembly } from '../../src/assembly/plan/plan.js';
import { upVector } from '../../src/stage/index.js';
import { corpusPath, hasCorpus, manifest } from '../support/corpus.js';
import { tessellator } from '../support/tessellator.js';
import { saved, summary } from './machines.js';
import { sweep } from './sweep.js';

const resolver = { read: (path: string) => readFile(path) };
const CORPUS = [
  'step/sonicator_tool_assembly.STEP',
  'step/box_sides.STEP',
  ...manifest.map(({ file }) => file).filter((file) => file.startsWith('assemblies/')),
];

test.each(['examples/models/gearbox.step', ...(hasCorpus ? CORPUS : [])])(
  'an independent sweep bears out the plan of %s',
  async (file) => {
    const source = file.startsWith('examples') ? file : corpusPath(file);
    const model = await loadModel(source, resolver, { normals: false, tessellator });
    const scene = await parseScene({ version: 1, models: [{ source }] }, { resolver });
    const staged = stage(scene, [model], { posable: true });
    const [bodies, up] = [staged.solids, upVector(staged.up)];
    const plan = planAssembly(bodies, { up });
    const verdicts = sweep(plan, bodies);
    const namesOf = (own: typeof verdicts) => own.map(({ move }) => move.piece.name);

    const added = plan.moves.flatMap(({ piece }) => (piece.type === 'unit' ? piece.bodies : []));
    expect(added.sort((a, b) => a - b)).toEqual([...bodies.keys()]);
    const blocked = verdicts.filter(({ hits }) => hits.length > 0);
    expect(blocked.length).toBeLessThanOrEqual(0.05 * verdicts.length);
    for (const { move } of blocked) {
      expect(move.isFree).toBe(false);
      expect(plan.warnings.join()).toContain(move.piece.name);
    }
    expect(namesOf(verdicts.filter(({ isSeen }) => !isSeen))).toEqual([]);

    const stepOf = (unit) =>
      plan.steps.findIndex(({ moves, repeats }) =>
        [...moves, ...repeats.flatMap((step) => step.moves)].some(({ piece }) => piece === unit),
      );
    for (const { piece, joint } of plan.moves) {
      if (joint?.fastener !== piece || piece.kind !== 'screw') continue;
      expect(joint.stack.filter((unit) => stepOf(unit) > stepOf(piece)).map(({ name }) => name)).toEqual([]);
    }
    expect(summary(planAssembly(bodies, { up, steps: saved(plan) }))).toEqual(summary(plan));
  },
  600_000,
);
