import { gzipSync } from 'fflate';
import { type Texture, Vector3 } from 'three';
import { ArrayWriter } from '../../io/packing/container.js';
import { imageOf } from '../../io/packing/pieces.js';
import type { Scene } from '../../spec/scene.js';
import { resourcesOf } from '../../stage/resources.js';
import { keyCounter, Snapshot } from '../../stage/send/snapshot.js';
import type { Stage } from '../../stage/types.js';
import { texturePathsIn } from '../figure/textures.js';
import type { Manual } from '../manual/manual.js';
import { toBytePlanes } from './byte-planes.js';
import { cueOf, type Look, type Recording, type Trail } from './recording.js';

/** The notches of the page's slider, at each of which the exploded view's trails are recorded. */
export const EXPLODE_NOTCHES = 20;

/** The manual's meshes, steps and exploded view, packed and zipped. `scene` is as it was given, before it had paper. */
export async function record(
  { booklet, catalogue, cells, pages, warnings }: Manual,
  scene: Scene,
): Promise<Uint8Array> {
  const { stage, options } = booklet;
  const { plan } = stage;
  const steps = cells.flat().map(({ action }) => {
    stage.setStep(action.index, 0);
    return { ...cueOf(action), trails: trailsOf(stage) };
  });
  const trails = Array.from({ length: EXPLODE_NOTCHES + 1 }, (_, notch) => {
    stage.setExplode(notch / EXPLODE_NOTCHES);
    return trailsOf(stage);
  });
  const places = placesOf(stage);
  stage.showOnly(plan.product.bodies);
  const offsets = placesOf(stage).map((seat, body) => places[body].sub(seat).toArray());

  const arrays = new ArrayWriter();
  const look = lookOf(scene);
  const images: Recording['images'] = [];
  for (const path of texturePathsIn([look, scene.models])) {
    images.push([path, arrays.add(new Uint8Array(await options.resolver.read(path)))]);
  }
  const textures = [...resourcesOf(stage.scene)].filter((resource) => 'isTexture' in resource) as Texture[];
  if (textures.some((texture) => imageOf(texture).type === 'ktx2')) {
    warnings.push("The page has no decoder for KTX2, so its 3D view lacks the model's textures of that kind.");
  }
  const recording: Recording = {
    name: pages[0].name,
    look,
    images,
    up: stage.up,
    view: stage.view,
    snapshot: arrays.add(toBytePlanes(new Snapshot(stage.scene, keyCounter()).pack())),
    bodies: stage.bodies.map(({ mesh }) => mesh.userData.inkId),
    parts: plan.units.map((unit) => {
      const [entry, { selector }] = [catalogue.entryOf(unit), stage.bodies[unit.bodies[0]]];
      return { info: { name: entry?.written ?? unit.name, selector, item: entry?.item?.text }, bodies: unit.bodies };
    }),
    steps,
    exploded: { offsets, trails },
  };
  return gzipSync(arrays.bytesWith(recording), { mtime: 0 });
}

/** A texture that has been decoded already is named by its path again. */
function lookOf({ style, parameters, background, lighting, showLights, hiddenLines, size }: Scene): Look {
  function asPath(this: Record<string, Texture | undefined>, key: string, value: unknown): unknown {
    return this[key]?.isTexture ? { texture: this[key].name } : value;
  }
  return JSON.parse(JSON.stringify({ style, parameters, background, lighting, showLights, hiddenLines, size }, asPath));
}

const placesOf = ({ bodies }: Stage): Vector3[] =>
  bodies.map(({ mesh }) => new Vector3().setFromMatrixPosition(mesh.matrixWorld));

function trailsOf({ scene }: Stage): Trail[] {
  const trails: Trail[] = [];
  scene.traverseVisible(({ userData: { ink }, matrixWorld }) => {
    if (ink?.guide === 'trail')
      trails.push({ matrix: matrixWorld.elements.map((value) => +value.toPrecision(8)), ink });
  });
  return trails;
}
