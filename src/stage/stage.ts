import { Group, Matrix4, Scene as ThreeScene, Vector3 } from 'three';
import type { Model } from '../io/model.js';
import { InkwrightError } from '../spec/errors.js';
import type { Scene } from '../spec/scene.js';
import { castOf, follow, type Part } from './actors.js';
import { frameCamera } from './camera.js';
import { listParts } from './items.js';
import { StagedLights } from './lights.js';
import { applyRules, dress } from './looks.js';
import { requireParts } from './names.js';
import { boundsOf, extendReach, type Pivot, type Reach } from './reach.js';
import { placementMatrix, Rig } from './rig.js';
import { chooseClips, frameCountOf } from './timing.js';
import type { Stage, StageOptions } from './types.js';
import { upVector } from './views.js';

/** A longer clip is framed on this many of its poses; the margin covers what lies between them. */
const FRAMED_POSES = 90;

/** Places, poses, cuts and explodes the scene's models, given in the same order, and frames a camera on them. */
export function stage(scene: Scene, models: Model[], { moving = false }: StageOptions = {}): Stage {
  if (models.length === 0 || models.length !== scene.models.length) {
    throw new InkwrightError(`The scene names ${scene.models.length} models, but ${models.length} were given.`);
  }
  const world = { up: scene.models[0].up ?? models[0].up, unit: models[0].unit };
  const clips = chooseClips(scene.animation, models, moving);
  const frameCount = frameCountOf(scene, clips);
  const durationS = frameCount / scene.animation.fps;
  const startS = scene.animation.timeS ?? 0;

  const rigs = models.map((model, i) => new Rig(model, placementMatrix(scene.models[i], model, world), clips[i]));
  const casts = models.map((model, i) => castOf(model, i, rigs[i]));
  for (const [i, cast] of casts.entries()) applyRules(scene.models[i], cast.parts);
  const parts = casts.flatMap((cast) => cast.parts);
  const actors = [...parts, ...casts.flatMap((cast) => cast.extras)];
  const animated = actors.filter(({ rig }) => rig.isAnimated);
  for (const rig of rigs) rig.pose(startS);
  for (const part of parts) part.offset.set(...(part.rule.offset ?? [0, 0, 0]));
  for (const actor of actors) follow(actor);
  const stagedParts = listParts(parts);
  dress(parts);

  const turntable = new Group();
  turntable.name = 'models';
  turntable.matrixAutoUpdate = false;
  for (const { object } of actors) turntable.add(object);
  const lights = new StagedLights(scene.lights, world.up);
  const threeScene = new ThreeScene().add(turntable, lights.group);

  let posedAtS = 0;
  const pose = (elapsedS: number): void => {
    if (elapsedS === posedAtS) return;
    posedAtS = elapsedS;
    for (const rig of rigs) rig.pose(startS + elapsedS);
    for (const actor of animated) follow(actor);
  };
  const poseCount = moving && animated.length > 0 ? Math.min(frameCount, FRAMED_POSES) : 1;
  const reachOver =
    (chosen: readonly Part[], pivot?: Pivot): Reach =>
    (directions) => {
      const meshes = chosen.map(({ object }) => object);
      const best = directions.map(() => -Infinity);
      const wasAtS = posedAtS;
      for (let i = 0; i < poseCount; i++) {
        pose((durationS * i) / poseCount);
        extendReach(meshes, directions, best, pivot);
      }
      pose(wasAtS);
      return best;
    };
  const framedBy = (patterns?: string[]): Part[] =>
    patterns?.length ? patterns.flatMap((pattern) => requireParts(pattern, parts, 'camera.frame')) : shown;

  const shown = parts.filter(({ object }) => object.visible);
  const stillBounds = boundsOf(reachOver(shown));
  if (stillBounds.isEmpty()) throw new InkwrightError('Nothing is left to draw: every part is hidden or cut away.');
  const framedBounds = scene.camera.frame ? boundsOf(reachOver(framedBy(scene.camera.frame))) : stillBounds;
  const pivot = { point: framedBounds.getCenter(new Vector3()), axis: upVector(world.up) };
  const sweep = moving && scene.animation.turntable ? pivot : undefined;
  const bounds = sweep ? boundsOf(reachOver(shown, sweep)) : stillBounds;
  const depthBounds = scene.showLights ? bounds.clone().union(lights.bounds) : bounds;

  const frame: Stage['frame'] = (spec, framing) =>
    frameCamera(spec, framing, { reach: reachOver(framedBy(spec.frame), sweep), depthBounds, up: world.up });
  const seek = (elapsedS: number): void => {
    pose(elapsedS);
    lights.seek(startS + elapsedS);
    if (scene.animation.turntable) turntable.matrix.copy(turnAbout(pivot, elapsedS / durationS));
    threeScene.updateMatrixWorld(true);
  };
  const camera = frame(scene.camera, scene.size);
  seek(0);
  return {
    scene: threeScene,
    camera,
    parts: stagedParts,
    bounds,
    ...world,
    durationS,
    frameCount,
    seek,
    frame,
    warnings: [],
  };
}

/** The model turns clockwise seen from above, as if the viewer's azimuth grew. */
function turnAbout({ point, axis }: Pivot, turns: number): Matrix4 {
  const turn = new Matrix4().makeRotationAxis(axis, -2 * Math.PI * turns);
  return turn.setPosition(point.clone().sub(point.clone().applyMatrix4(turn)));
}
