import { Group, type Mesh, Scene as ThreeScene, Vector3 } from 'three';
import type { Model } from '../io/model.js';
import { InkwrightError } from '../spec/errors.js';
import { LIMITS } from '../spec/limits.js';
import type { Scene } from '../spec/scene.js';
import { type Arrangement, arrange } from './arrange.js';
import { frameCamera } from './camera/camera.js';
import { withoutStrays } from './camera/strays.js';
import { upOf } from './camera/upright.js';
import { upVector } from './camera/views.js';
import { type Part, shownMesh } from './instances.js';
import { StagedLights } from './lights.js';
import { listParts, showing } from './listed-part.js';
import { requireParts } from './names.js';
import { Motion, turnAbout } from './pose/motion.js';
import { placementMatrix, Rig } from './pose/rig.js';
import { chooseClips, frameCountOf } from './pose/timing.js';
import { boundsOf, type Shape } from './support-function.js';
import type { Stage, StageOptions } from './types.js';

/** Places, poses, cuts and explodes the scene's models, given in the same order, and frames a camera on them. */
export function stage(scene: Scene, models: Model[], { moving = false, shaded = true }: StageOptions = {}): Stage {
  if (models.length === 0 || models.length !== scene.models.length) {
    throw new InkwrightError(`The scene names ${scene.models.length} models, but ${models.length} were given.`);
  }
  const { fps, timeS: startS = 0, turntable } = scene.animation;
  const [up, unit] = [upOf(scene.models[0], models[0]), models[0].unit];
  const clips = chooseClips(scene.animation, models, moving);
  const frameCount = frameCountOf(scene, clips);
  const durationS = frameCount / fps;
  if (moving && frameCount > LIMITS.frames) {
    throw new InkwrightError(
      `The motion lasts ${+durationS.toFixed(2)} s, which makes more than the limit of ${LIMITS.frames} frames. Set a shorter duration.`,
    );
  }
  const rigs = models.map(
    (model, i) => new Rig(model, placementMatrix(scene.models[i], model, { up, unit }), clips[i]),
  );
  for (const rig of rigs) rig.pose(startS);

  const arrangement = arrange(scene, models, rigs, up, shaded);
  const { parts, wires, extras, section, warnings } = arrangement;
  const table = tableOf(arrangement);
  giveIds(parts, table);
  const lights = new StagedLights(scene.lights, up);
  const threeScene = new ThreeScene().add(table, lights.group);
  const motion = new Motion(
    rigs,
    [...parts, ...wires, ...extras],
    startS,
    Array.from({ length: moving ? frameCount : 1 }, (_, frame) => frame / fps),
  );

  // What a clip carries through a section is framed uncut, which spares cutting every pose in advance.
  const framedMesh = (part: Part): Mesh => (moving && part.rig.isAnimated ? part.object : shownMesh(part));
  const all = [
    ...parts.filter((part) => shownMesh(part).visible).map(framedMesh),
    ...wires.map(({ object }) => object).filter(({ visible }) => visible),
  ];
  // A camera that the user aims may be meant for a speck.
  const isAimed = scene.camera.position ?? scene.camera.target ?? scene.camera.frame;
  const { shapes: shown, warnings: strays } = isAimed ? { shapes: all, warnings: [] } : withoutStrays(all);
  const framedBy = (patterns?: string[]): Shape[] =>
    patterns?.length
      ? patterns.flatMap((pattern) => requireParts(pattern, parts, 'camera.frame')).map(framedMesh)
      : shown;
  const stillBounds = boundsOf(motion.supportOver(shown));
  if (stillBounds.isEmpty()) {
    throw new InkwrightError(['Nothing is left to draw: every part is hidden or cut away.', ...warnings].join(' '));
  }
  const framedBounds = scene.camera.frame ? boundsOf(motion.supportOver(framedBy(scene.camera.frame))) : stillBounds;
  const pivot = { point: framedBounds.getCenter(new Vector3()), axis: upVector(up) };
  const sweep = moving && turntable ? pivot : undefined;
  const bounds = sweep ? boundsOf(motion.supportOver(shown, sweep)) : stillBounds;
  const depthBounds = scene.showLights ? bounds.clone().union(lights.bounds) : bounds;

  const frame: Stage['frame'] = (spec, framing) =>
    frameCamera({ ...spec, view: arrangement.views.of(spec) }, framing, {
      support: motion.supportOver(framedBy(spec.frame), sweep),
      depthBounds,
      up,
    });
  const camera = frame(scene.camera, scene.size);
  const stagedParts = listParts(parts, arrangement);
  const seek = (elapsedS: number): void => {
    if (motion.pose(elapsedS) && section) {
      section.update();
      section.hatch(camera);
      for (const [i, part] of parts.entries()) Object.assign(stagedParts[i], showing(part));
    }
    lights.seek(startS + elapsedS);
    if (turntable) table.matrix.copy(turnAbout(pivot, elapsedS / durationS));
    threeScene.updateMatrixWorld(true);
  };
  section?.hatch(camera);
  seek(0);
  return {
    scene: threeScene,
    camera,
    parts: stagedParts,
    authored: arrangement.authored,
    bounds,
    up,
    view: arrangement.views.of(scene.camera),
    unit,
    durationS,
    frameCount,
    seek,
    frame,
    hatchFor(other = camera) {
      section?.hatch(other);
      section?.guides.updateMatrixWorld(true);
    },
    warnings: [...warnings, ...strays],
  };
}

/** Hatching comes and goes with the pose, and takes its id from its part's. */
function giveIds(parts: readonly Part[], table: Group): void {
  for (const [index, { object, standIn }] of parts.entries()) {
    object.userData.inkId = `part ${index}`;
    if (standIn) standIn.userData = { ...standIn.userData, inkId: `part ${index} cut` };
  }
  let count = 0;
  table.traverse(({ userData }) => {
    userData.inkId ??= `extra ${count++}`;
  });
}

/** All that a turntable turns. */
function tableOf({ parts, wires, extras, section, trails }: Arrangement): Group {
  const table = Object.assign(new Group(), { name: 'models', matrixAutoUpdate: false });
  for (const { object, standIn, rig } of parts) {
    if (!standIn || rig.isAnimated) table.add(object);
    if (standIn) table.add(standIn);
  }
  for (const { object } of [...wires, ...extras]) table.add(object);
  for (const trail of trails) table.add(trail);
  return section ? table.add(section.guides) : table;
}
