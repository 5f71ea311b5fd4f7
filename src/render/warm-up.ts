import type { Light, Object3D, Scene } from 'three';
import type { Gpu } from './gpu/gpu.js';
import { ShaderWarmUp } from './gpu/shader-warm-up.js';
import { hasLamps } from './passes/lighting/frame-lights.js';
import { OPTION_NAMES } from './settings.js';

/** Makes a night of any sun. */
const DIMMING = 1e-6;

/**
 * Warms up what `frame` draws, with the settings that `ink` has now: it may be given others, and draw with them,
 * meanwhile. `prepare` first does any slow work that the frame would otherwise do at once.
 */
export async function warmUp<Prepared>(
  gpu: Gpu,
  ink: object,
  scene: Scene,
  prepare: () => Promise<Prepared>,
  frame: (prepared: Prepared) => void,
): Promise<void> {
  const stateOf = (): object =>
    Object.fromEntries([...OPTION_NAMES, 'stats'].map((name) => [name, Reflect.get(ink, name)]));
  const asked = stateOf();
  const mayGrowDark = Reflect.get(ink, 'quality') === 'interactive' && isSunlit(scene);
  const shaders = new ShaderWarmUp(gpu);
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
    await shaders.compile(() => withoutCulling(scene, asAsked));
    await shaders.compile(asAsked);
    await shaders.draw(asAsked);
    if (!mayGrowDark) return;
    // Nor must the first dusk.
    const darkened = (): void => inTheDark(gpu, scene, asAsked);
    await shaders.compile(() => withoutCulling(scene, darkened));
    await shaders.draw(darkened);
  } finally {
    shaders.dispose();
  }
}

function lightsIn(scene: Object3D): Light[] {
  const lights: Light[] = [];
  scene.traverseVisible((object) => 'isLight' in object && lights.push(object as Light));
  return lights;
}

/** A scene with lamps has the shaders of the night already, and one with no lights of its own has no night. */
function isSunlit(scene: Scene): boolean {
  const lights = lightsIn(scene).filter(({ userData }) => !userData.inkModelLight);
  return (lights.length > 0 || Boolean(scene.environment)) && !hasLamps({ lights });
}

function inTheDark({ cache }: Gpu, scene: Scene, frame: () => void): void {
  const { environmentIntensity } = scene;
  const intensities = new Map(lightsIn(scene).map((light) => [light, light.intensity]));
  for (const light of intensities.keys()) light.intensity *= DIMMING;
  scene.environmentIntensity *= DIMMING;
  cache.isReserving = true;
  try {
    frame();
  } finally {
    cache.isReserving = false;
    scene.environmentIntensity = environmentIntensity;
    for (const [light, intensity] of intensities) light.intensity = intensity;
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
