import { InkRenderer } from 'inkwright';
import {
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  DirectionalLight,
  HemisphereLight,
  Mesh,
  MeshStandardMaterial,
  PerspectiveCamera,
  PlaneGeometry,
  Scene,
  SphereGeometry,
  TorusKnotGeometry,
} from 'three';
import { benchRenderer, timeFrames, toCompletion } from '../support/frames.js';

function meshOf(geometry: BufferGeometry, color: string, x = 0, y = 0, z = 0): Mesh {
  const mesh = new Mesh(geometry, new MeshStandardMaterial({ color }));
  mesh.position.set(x, y, z);
  return mesh;
}

const SCENES: Record<string, () => Mesh[]> = {
  /** One model of 32,000 vertices on bare paper. */
  knot: () => [meshOf(new TorusKnotGeometry(3.4, 1.1, 500, 63), 'tomato', 0, 1)],
  /** A game's view: ground up to the horizon, and sixty trees. */
  meadow() {
    const trunk = new CylinderGeometry(0.2, 0.3, 2);
    const crowns = [new SphereGeometry(1.3), new ConeGeometry(1.3, 3)];
    const trees = Array.from({ length: 60 }, (_, at) => {
      const [x, z] = [Math.cos(2.4 * at), Math.sin(2.4 * at)].map((part) => part * 3.2 * Math.sqrt(at));
      return [meshOf(trunk, 'sienna', x, 1, z - 14), meshOf(crowns[at % 2], 'seagreen', x, 3, z - 14)];
    });
    return [meshOf(new PlaneGeometry(200, 200).rotateX(-Math.PI / 2), 'yellowgreen'), ...trees.flat()];
  },
};

export function timeScene(name: string): Promise<Record<string, number>> {
  const sun = new DirectionalLight('white', 2.5);
  sun.position.set(-3, 6, 4);
  const scene = new Scene().add(...SCENES[name](), sun, new HemisphereLight('white', 'gray', 1));
  const camera = new PerspectiveCamera(45, 16 / 9, 0.1, 300);
  const orbit = (frame: number): PerspectiveCamera => {
    camera.position.set(17 * Math.sin(0.02 * frame), 6, 17 * Math.cos(0.02 * frame));
    camera.lookAt(0, 1, 0);
    return camera;
  };
  const renderer = benchRenderer();
  const ink = new InkRenderer(renderer, { style: 'crayon' });
  const contenders = {
    plain: toCompletion(renderer, (frame) => renderer.render(scene, orbit(frame))),
    crayon: toCompletion(renderer, (frame) => ink.render(scene, orbit(frame))),
  };
  return timeFrames(contenders);
}
