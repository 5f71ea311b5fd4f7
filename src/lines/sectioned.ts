import type { BatchedMesh, Camera, InstancedMesh, Object3D } from 'three';
import { versionOf } from '../mesh/read-attribute.js';
import { type CutStills, cutStills } from '../stage/live/cut-stills.js';
import type { Shown } from '../stage/live/emphasised.js';
import type { SectionFrame } from '../stage/live/planes.js';
import { shownNow, stillsOf } from '../stage/live/still.js';
import { partIdsOf } from './part-ids.js';
import type { Steps } from './steps.js';
import type { DrawnPart } from './types.js';

/** The latest cut of each scene, so that a turn of the camera does not cut it again. */
const latest = new WeakMap<Object3D, { stamp: unknown[]; cut: CutStills }>();

/** A cut copy of a scene to find lines in, and the way from its parts back to the scene's own. */
export function* sectioned(
  scene: Object3D,
  camera: Camera,
  frame: SectionFrame,
): Steps<{ root: Object3D; ownPart(part: DrawnPart): DrawnPart }> {
  const shown = shownNow(scene, camera);
  const stamp = [JSON.stringify(frame.worldPlanes), ...shown.flatMap(stampOf)];
  const known = latest.get(scene);
  const isSame = known?.stamp.length === stamp.length && stamp.every((value, at) => value === known.stamp[at]);
  const cut = isSame ? known.cut : yield* cutStills(stillsOf(shown, frame), frame);
  latest.set(scene, { stamp, cut });

  const options = new Map<Object3D, unknown>(shown.map(({ object, options }) => [object, options]));
  for (const { object, source } of cut.stills) object.userData.ink = options.get(source);
  cut.hatchFor(camera);
  const ids = partIdsOf(scene);
  return {
    root: cut.root,
    ownPart(part) {
      const { source, instance } = cut.stillOf(part.id);
      return { ...part, id: ids.get(source) as string, ...(instance !== undefined && { instance }) };
    },
  };
}

/** All that an object's cut depends on. What moves in ways that have no version never counts as the same. */
function stampOf({ object, options }: Shown): unknown[] {
  const { geometry, material, matrixWorld, layers, instanceMatrix, count, morphTargetInfluences } =
    object as InstancedMesh;
  const isRestless =
    'isSkinnedMesh' in object || (object as BatchedMesh).isBatchedMesh || (object as InstancedMesh).morphTexture;
  const attributes = [geometry.index, geometry.attributes.position, instanceMatrix];
  return [
    isRestless ? {} : object,
    ...[material].flat(),
    ...attributes.flatMap((attribute) => [attribute, attribute && versionOf(attribute)]),
    ...matrixWorld.elements,
    [layers.mask, count, morphTargetInfluences, options.section, options.hatch, options.merge, options.guide].join(),
  ];
}
