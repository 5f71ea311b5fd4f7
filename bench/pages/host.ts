import { InkRenderer, type StyleName } from 'inkwright';
import { parseScene, sectionPlanes, stage, unpackModel } from 'inkwright/figure';
import {
  BoxGeometry,
  DirectionalLight,
  HemisphereLight,
  Mesh,
  MeshStandardMaterial,
  PerspectiveCamera,
  Scene,
  TorusKnotGeometry,
} from 'three';
import { benchRenderer, type Contender, timeFrames, toCompletion } from '../support/frames.js';
import { median } from '../support/median.js';

const camera = new PerspectiveCamera(45, 16 / 9, 0.1, 100).translateZ(5);

function knotScene(segments: [number, number]): Scene {
  const knot = new Mesh(new TorusKnotGeometry(1, 0.35, ...segments), new MeshStandardMaterial({ color: '#c84' }));
  return new Scene().add(knot, new HemisphereLight(), new DirectionalLight().translateX(1));
}

/** By contender, the milliseconds that so many meshes add to the call that draws. The device has no more to do. */
export async function timeUnseen(count: number, styles: StyleName[]): Promise<Record<string, number>> {
  const [bare, crowded] = [knotScene([64, 8]), knotScene([64, 8])];
  const [geometry, material] = [new BoxGeometry(), new MeshStandardMaterial()];
  for (let at = 0; at < count; at++) {
    crowded.add(new Mesh(geometry, material).translateX(2 * (at % 200) - 200).translateZ(10 + at / 100));
  }
  const renderer = benchRenderer(64, 36);
  const finish = toCompletion(renderer, () => {});
  const drawers = {
    three: renderer,
    ...Object.fromEntries(styles.map((style) => [style, new InkRenderer(renderer, { style })])),
  };
  const added = Object.keys(drawers).map((): number[] => []);
  for (let frame = 0; frame < 80; frame++) {
    for (const [index, drawer] of Object.values(drawers).entries()) {
      const [without, among] = [bare, crowded].map((scene) => {
        const startMs = performance.now();
        drawer.render(scene, camera);
        const timeMs = performance.now() - startMs;
        finish(frame);
        return timeMs;
      });
      if (frame >= 20) added[index].push(among - without);
    }
  }
  return Object.fromEntries(Object.keys(drawers).map((name, index) => [name, median(added[index])]));
}

export async function timeFirstFrame(style: StyleName): Promise<Record<string, number>> {
  const [scene, ink] = [knotScene([799, 39]), new InkRenderer(benchRenderer(), { style })];
  const draw = toCompletion(ink.renderer, () => ink.render(scene, camera));
  // The canvas itself is allocated when it is first used.
  toCompletion(ink.renderer, () => ink.renderer.clear())(0);
  const turnsMs = [performance.now()];
  const timer = setInterval(() => turnsMs.push(performance.now()));
  await ink.compileAsync(scene, camera);
  clearInterval(timer);
  const compiledMs = turnsMs[turnsMs.push(performance.now()) - 1];
  draw(0);
  const first = performance.now() - compiledMs;
  const { steady } = await timeFrames({ steady: draw }, { frames: 5, warmUp: 0 });
  ink.dispose();
  ink.renderer.forceContextLoss();
  const longestTask = Math.max(...turnsMs.slice(1).map((time, at) => time - turnsMs[at]));
  return { first, steady, compiling: compiledMs - turnsMs[0], longestTask };
}

/** Milliseconds for a steady frame of a packed model, and for a tick of each control with its frame. */
export async function timeTicks(file: string): Promise<Record<string, number>> {
  const model = unpackModel(new Uint8Array(await (await fetch(file)).arrayBuffer()));
  const scene = await parseScene({ version: 1, models: [{ source: file }], size: '1280x720' });
  const renderer = benchRenderer();
  const frames = 7;
  const contender = (change: (staged: ReturnType<typeof stage>, ink: InkRenderer, t: number) => void): Contender => {
    const [staged, ink] = [stage(scene, [model], { posable: true }), new InkRenderer(renderer)];
    return toCompletion(renderer, (frame) => {
      change(staged, ink, (frame + 1) / (frames + 3));
      ink.render(staged.scene, staged.camera);
    });
  };
  let parts = 0;
  const timesMs = await timeFrames(
    {
      frame: contender((staged) => {
        parts = staged.parts.length;
      }),
      Explode: contender((staged, _, t) => staged.setExplode(t)),
      Step: contender((staged, _, t) => staged.setStep(staged.plan.steps.length, t)),
      Section: contender(({ bounds }, ink, t) => {
        const at = bounds.min.x + (0.25 + t / 2) * (bounds.max.x - bounds.min.x);
        ink.section = sectionPlanes([{ axis: 'x', at, removes: 'greater' }], bounds);
      }),
      Highlight: contender((staged, _, t) => {
        const chosen = Math.floor(t * staged.parts.length);
        for (const [at, { mesh }] of staged.parts.entries()) mesh.userData.ink.highlight = at === chosen;
      }),
    },
    { frames },
  );
  return { parts, ...timesMs };
}
