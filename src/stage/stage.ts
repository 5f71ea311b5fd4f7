import { Group, Scene as ThreeScene } from 'three';
import { copiesOf } from '../assembly/items.js';
import type { Model } from '../io/model.js';
import { InkwrightError } from '../spec/errors.js';
import { LIMITS } from '../spec/limits.js';
import type { Scene } from '../spec/scene.js';
import { isAimed, Poses } from './build/poses.js';
import { fitDepthRange } from './camera/camera.js';
import { upOf } from './camera/upright.js';
import { Viewfinder } from './camera/viewfinder.js';
import { type Placing, place, placingOf, placingsBy } from './explode/placing.js';
import type { Part } from './instances.js';
import { StagedLights } from './lights.js';
import { type Arrangement, arrange } from './parts/arrange.js';
import { listParts, showing } from './parts/listed-part.js';
import { Motion, turnAbout } from './pose/motion.js';
import { placementMatrix, Rig } from './pose/rig.js';
import { chooseClips, frameCountOf } from './pose/timing.js';
import { resourcesOf } from './resources.js';
import { stageHatchView } from './section/hatch.js';
import type { Stage, StageOptions } from './types.js';

/** Places, poses, cuts and explodes the scene's models, given in the same order, and frames a camera on them. */
export function stage(scene: Scene, models: Model[], options: StageOptions = {}): Stage {
  const { moving = false, signal, onProgress } = options;
  if (models.length === 0 || models.length !== scene.models.length) {
    throw new InkwrightError(`The scene names ${scene.models.length} models, but ${models.length} were given.`);
  }
  const { fps, timeS: startS = 0, turntable } = scene.animation;
  const [up, unit] = [upOf(scene.models[0], models[0]), models[0].unit];
  // A manual's motion is its build, which no clip may disturb.
  const isBuild = moving && scene.manual !== undefined;
  const clips = chooseClips(scene.animation, models, moving && !isBuild);
  const clipFrames = frameCountOf(scene, clips);
  if (moving && clipFrames > LIMITS.frames) {
    throw new InkwrightError(
      `The motion lasts ${+(clipFrames / fps).toFixed(2)} s, which makes more than the limit of ${LIMITS.frames} frames. Set a shorter duration.`,
    );
  }
  const rigs = models.map(
    (model, i) => new Rig(model, placementMatrix(scene.models[i], model, { up, unit }), clips[i]),
  );
  for (const rig of rigs) rig.pose(startS);

  const arrangement = arrange(scene, models, rigs, up, options);
  const { parts, wires, extras, section, warnings } = arrangement;
  const table = tableOf(arrangement);
  giveIds(parts, table);
  const poses = new Poses(scene, arrangement, up, { signal, onProgress });
  const { planned, poser } = poses;
  const film = isBuild && planned.parts.length > 0 ? poses.film() : undefined;
  const frameCount = film?.frameCount ?? clipFrames;
  const durationS = frameCount / fps;
  if (scene.explode > 0 || parts.some(({ rule }) => rule.offset)) poses.explode(scene.explode);
  const lights = new StagedLights(scene.lights, up);
  const threeScene = new ThreeScene().add(table.add(poser.trails.group), lights.group);
  const timesS = Array.from({ length: moving && !film ? frameCount : 1 }, (_, frame) => frame / fps);
  const motion = new Motion(rigs, [...parts, ...wires, ...extras], startS, timesS);
  const held = isAimed(scene.camera) ? undefined : film?.subject;
  const subject = {
    scene,
    arrangement,
    motion,
    up,
    moving,
    depthBounds: scene.showLights ? lights.bounds : undefined,
    ...held,
  };
  let finder = new Viewfinder(subject, poser.trails.lines);
  if (finder.bounds.isEmpty()) {
    throw new InkwrightError(['Nothing is left to draw: every part is hidden or cut away.', ...warnings].join(' '));
  }
  const { pivot } = finder;
  const frame: Stage['frame'] = (spec, framing) => finder.frame(poses.turned(spec), framing);
  const camera = frame(scene.camera, scene.size);

  const stagedParts = listParts(parts, arrangement);
  const owners = parts.flatMap((part) => Array<Part>(copiesOf(part)).fill(part));
  const noteShown = (): void => {
    section?.hatch(stageHatchView(camera));
    for (const [i, part] of owners.entries()) Object.assign(stagedParts[i], showing(part));
  };
  const seek = (elapsedS: number): void => {
    if (film) {
      const { pose, matrix } = film.at(elapsedS);
      poser.show(pose);
      if (held) table.matrix.copy(matrix);
      noteShown();
    } else if (motion.pose(elapsedS) && section) {
      section.update();
      noteShown();
    }
    lights.seek(startS + elapsedS);
    if (turntable && !held) table.matrix.copy(turnAbout(pivot, elapsedS / durationS));
    threeScene.updateMatrixWorld(true);
  };
  /** Follows a new pose of the plan. */
  const settle = (): void => {
    noteShown();
    finder = new Viewfinder(subject, poser.trails.lines);
    if (!finder.bounds.isEmpty()) fitDepthRange(camera, finder.depthBounds, scene.camera);
    threeScene.updateMatrixWorld(true);
  };
  const replace = (placings: Placing[]): void => {
    if (!place(parts, placings) || film) return;
    poses.explode(poses.exploded?.amount ?? 0, poses.exploded?.options);
    settle();
  };
  section?.hatch(stageHatchView(camera));
  seek(0);
  return {
    scene: threeScene,
    camera,
    parts: stagedParts,
    authored: arrangement.authored,
    get bounds() {
      return finder.bounds;
    },
    get depthBounds() {
      return finder.depthBounds;
    },
    get assembledBounds() {
      return planned.bounds;
    },
    up,
    view: arrangement.views.of(scene.camera),
    unit,
    authoredUnit: models[0].authoredUnit,
    durationS,
    frameCount,
    seek,
    frame,
    hatchFor(other = camera) {
      section?.hatch(stageHatchView(other));
      section?.guides.updateMatrixWorld(true);
    },
    get plan() {
      return planned.plan;
    },
    get unaidedPlan() {
      return planned.unaided;
    },
    get solids() {
      return planned.bodies;
    },
    bodies: stagedParts.filter((_, i) => !owners[i].rule.hidden),
    setExplode(amount, picture) {
      poses.explode(amount, picture);
      settle();
    },
    get isFolded() {
      return Boolean(poses.exploded?.explosion.isFolded);
    },
    trailOf(part) {
      const owner = owners[stagedParts.indexOf(part)];
      const [explosion, body] = [poses.exploded?.explosion, planned.parts.indexOf(owner)];
      if (body < 0) return { nudge: owner.rule.nudge };
      return { direction: explosion?.directionOf(body), nudge: explosion?.nudges[body] };
    },
    setPlacings: (placements) => replace(placingsBy(placements, parts)),
    withoutPlacings(work) {
      const own = parts.map(placingOf);
      replace(own.map(({ offset }) => (poses.exploded?.amount ? { offset } : {})));
      try {
        return work();
      } finally {
        replace(own);
      }
    },
    setStep(number, t = 1, looks = {}) {
      poses.step(number, t, looks);
      settle();
    },
    showOnly(bodies) {
      poses.only(bodies);
      settle();
    },
    arrowsOf: (move) => poses.seating.arrowsOf(move),
    dispose() {
      for (const resource of resourcesOf(threeScene)) resource.dispose();
      poser.dispose();
    },
    warnings: [...warnings, ...finder.warnings, ...(film ? planned.plan.warnings : [])],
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
function tableOf({ parts, wires, extras, section }: Arrangement): Group {
  const table = Object.assign(new Group(), { name: 'models', matrixAutoUpdate: false });
  for (const { object, standIn, rig } of parts) {
    if (!standIn || rig.isAnimated) table.add(object);
    if (standIn) table.add(standIn);
  }
  for (const { object } of [...wires, ...extras]) table.add(object);
  return section ? table.add(section.guides) : table;
}
