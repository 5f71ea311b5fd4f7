import { InkRenderer } from 'inkwright';
import {
  DirectionalLight,
  HemisphereLight,
  Mesh,
  MeshStandardMaterial,
  PerspectiveCamera,
  Scene,
  TorusKnotGeometry,
  Vector2,
} from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutlinePass } from 'three/addons/postprocessing/OutlinePass.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { benchRenderer, type Contender, timeFrames, toCompletion } from '../support/frames.js';

/** Milliseconds a frame for three's outlines, and for ours at each width. */
export function timeOutlines(widthsPx: number[]): Promise<Record<string, number>> {
  const knot = new Mesh(new TorusKnotGeometry(1, 0.35, 799, 39), new MeshStandardMaterial({ color: '#c84' }));
  const scene = new Scene().add(knot, new HemisphereLight(), new DirectionalLight().translateZ(1));
  const camera = new PerspectiveCamera(45, 16 / 9, 0.1, 100).translateZ(5);

  const composer = new EffectComposer(benchRenderer());
  composer.addPass(new RenderPass(scene, camera));
  composer.addPass(new OutlinePass(composer.renderer.getSize(new Vector2()), scene, camera, [knot]));
  composer.addPass(new OutputPass());
  const contenders: Record<string, Contender> = { three: toCompletion(composer.renderer, () => composer.render()) };
  for (const lineWidth of widthsPx) {
    const ink = new InkRenderer(benchRenderer(), { parameters: { lineWidth } });
    contenders[lineWidth] = toCompletion(ink.renderer, () => ink.render(scene, camera));
  }
  return timeFrames(contenders, { frames: 9 });
}
