import { expect, test, vi } from 'vitest';
import { packModel } from '../../src/io/index.js';
import { YamlEdit } from '../../src/parse/edit/edit.js';
import { stage } from '../../src/stage/index.js';
import { STYLES } from '../../src/styles/index.js';
import { describeStage, Staging } from '../../studio/src/engine/staging.js';
import { removeUnmatched } from '../../studio/src/state/parts/unmatched.js';
import { load } from '../io/support.js';
import { box, guideEnds, sceneOf, staged } from '../stage/support.js';
import { boxesObj } from '../support/workspace.js';

vi.mock('inkwright/figure', () => import('../../src/figure.js'));

const TETRAHEDRON = 'o peak\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n';

/** The studio's final stage once the settings have changed, and the one that an export would make. */
async function afterChange(before, change) {
  const model = await load({ 'a.obj': TETRAHEDRON });
  const staging = new Staging();
  await staging.hold('a', packModel(model));
  const finalOf = (scene) => staging.stageFor({ scene, models: ['a'], filesVersion: 0, widthPx: 100 }, undefined, true);
  await finalOf(sceneOf(before));
  const changed = sceneOf({ ...before, ...change });
  return [(await finalOf(changed)).stage, stage(changed, [model])];
}

test("a section's hatching follows the camera, as an export's does", async () => {
  const section = { planes: [{ axis: 'z', removes: 'greater' }], except: [] };
  const [shown, exported] = await afterChange({ section }, { camera: { view: 'front', height: 0.5 } });
  expect(guideEnds(exported, 'hatch').length).toBeGreaterThan(3);
  expect(guideEnds(shown, 'hatch')).toEqual(guideEnds(exported, 'hatch'));
});

test("a highlight's lines turn pale with the style's", async () => {
  const parts = [{ pattern: 'peak', highlight: true }];
  const [shown, exported] = await afterChange({ parts }, { style: STYLES.blueprint });
  expect(shown.parts[0].mesh.userData.ink).toEqual(exported.parts[0].mesh.userData.ink);
});

test('a model is staged without the patterns that match none of its parts, and each is named', async () => {
  const staging = new Staging();
  await staging.hold('a', packModel(await load({ 'a.obj': TETRAHEDRON })));
  const given = sceneOf({
    parts: [{ pattern: 'peak', ghost: true }, { pattern: 'peak#2' }, { pattern: 'old "a"' }],
    camera: { frame: ['gone'] },
    section: { planes: [{ axis: 'z', removes: 'greater' }], except: ['lost'] },
    details: [{ part: 'peak' }, { part: 'gone' }],
  });
  const request = { scene: given, models: ['a'], filesVersion: 0, widthPx: 100 };
  const { scene, stage: shown, unmatched } = await staging.stageFor(request, undefined, true);
  expect(unmatched.map(({ setting, pattern }) => `${setting} ${pattern}`).sort()).toEqual([
    'camera.frame gone',
    'details gone',
    'parts old "a"',
    'parts peak#2',
    'section.except lost',
  ]);
  expect([shown.parts[0].ghost, scene.details, scene.camera.frame]).toEqual([true, [{ part: 'peak' }], undefined]);
});

test('what matches no part is removed wherever the figure gets it from, and nothing else is', () => {
  const text = new YamlEdit(`models:
  - source: a.obj
    parts: { old: { ghost: true } }
camera: { frame: old }
figures:
  - parts: { old: { color: red }, Lid: { color: red } }
    section: { planes: [x], except: [old, Lid] }
    details: [{ part: old }]
`);
  const settings = ['parts', 'camera.frame', 'section.except', 'details'];
  removeUnmatched(
    text,
    ['figures', 0],
    settings.map((setting) => ({ setting, pattern: 'old' })),
  );
  expect(String(text)).toBe(`models:
  - source: a.obj
figures:
  - parts: { Lid: { color: red } }
    section: { planes: [x], except: [Lid] }
`);
});

test('the page is told the number in each balloon', () => {
  const { parts } = describeStage(staged([box('a'), box('b', [1, 2, 3]), box('a')]), true);
  expect(parts.map(({ item }) => item)).toEqual([1, 2, 1]);
});

test('the inset of a part that is cut away is left out, and the rest is staged', async () => {
  const staging = new Staging();
  await staging.hold(
    'a',
    packModel(await load({ 'a.obj': boxesObj(['Base', [0, 0, 0], 10], ['Lid', [2, 10, 2], 6]) })),
  );
  const section = { planes: [{ axis: 'y', at: 5, removes: 'greater' }], except: [] };
  const given = sceneOf({ section, details: [{ part: 'Lid' }, { part: 'Base' }] });
  const { scene, unmatched } = await staging.stageFor(
    { scene: given, models: ['a'], filesVersion: 0 },
    undefined,
    true,
  );
  expect(scene.details).toEqual([{ part: 'Base' }]);
  expect(unmatched).toEqual([{ setting: 'details', pattern: 'Lid', message: expect.stringContaining('cut away') }]);
});

test('drafts of an explosion, a nudge and a section pose one stage, which is freed when the final one is made', async () => {
  const staging = new Staging();
  await staging.hold(
    'a',
    packModel(await load({ 'a.obj': boxesObj(['Base', [0, 0, 0], 10], ['Lid', [2, 10, 2], 6]) })),
  );
  const stageOf = (settings, isFinal = false, held = undefined) =>
    staging.stageFor(
      { scene: sceneOf(settings), models: ['a'], filesVersion: 0, widthPx: 100, held },
      undefined,
      isFinal,
    );
  const { stage: first } = await stageOf({ explode: 1 }, true);
  const whole = first.parts[1].move.y;
  expect((await stageOf({ explode: 0.5, parts: [{ pattern: 'Lid', nudge: [4, 0, 0] }] })).stage).toBe(first);
  expect(first.parts[1].move.toArray()).toEqual([2, whole / 2, 0]);

  const cutAt = (at) => ({ section: { planes: [{ axis: 'x', at, removes: 'greater' }], except: [] } });
  const [near, far] = [await stageOf(cutAt(3), false, []), await stageOf(cutAt(7), false, [])];
  expect([far.stage === near.stage, far.planes[0].constant]).toEqual([true, 7]);
  const freed = vi.spyOn(near.stage.parts[0].mesh.material, 'dispose');
  const final = await stageOf(cutAt(7), true);
  expect([final.planes, final.stage.bounds.max.x, freed.mock.calls.length]).toEqual([undefined, 7, 1]);
});
