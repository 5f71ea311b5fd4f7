import type { Object3D } from 'three';
import type { Gpu } from './gpu/gpu.js';
import { Rehearsal } from './gpu/rehearsal.js';
import { OPTION_NAMES } from './settings.js';

/**
 * Warms up what `frame` draws, with the settings that `ink` has now: it may be given others, and draw with them,
 * meanwhile. `prepare` first does any slow work that the frame would otherwise do at once.
 */
export async function warmUp<Prepared>(
  gpu: Gpu,
  ink: object,
  scene: Object3D,
  prepare: () => Promise<Prepared>,
  frame: (prepared: Prepared) => void,
): Promise<void> {
  const stateOf = (): object =>
    Object.fromEntries([...OPTION_NAMES, 'stats'].map((name) => [name, Reflect.get(ink, name)]));
  const asked = stateOf();
  const rehearsal = new Rehearsal(gpu);
  try {
    const prepared = await prepare();
    const asAsked = (): void => {
      const present = stateOf();
      Object.assign(ink, asked);
      try {
        frame(prepared);
      } finally {
        Object.assign(ink, present);
      }
    };
    // What is out of view now must not stall the frame in which it comes into view.
    await rehearsal.compile(() => withoutCulling(scene, asAsked));
    await rehearsal.compile(asAsked);
    await rehearsal.draw(asAsked);
  } finally {
    rehearsal.dispose();
  }
}

function withoutCulling(scene: Object3D, frame: () => void): void {
  const culled: Object3D[] = [];
  scene.traverseVisible((object) => object.frustumCulled && culled.push(object));
  for (const object of culled) object.frustumCulled = false;
  try {
    frame();
  } finally {
    for (const object of culled) object.frustumCulled = true;
  }
}
