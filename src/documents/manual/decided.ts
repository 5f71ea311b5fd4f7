import type { Vector3 } from 'three';
import type { Move, Step } from '../../assembly/types.js';
import type { SceneFile } from '../../parse/index.js';
import type { AddSpec, ItemSpec } from '../../spec/manual.js';
import type { Vec3 } from '../../spec/parameters.js';
import type { Scene } from '../../spec/scene.js';
import type { Authored } from '../../stage/build/authored.js';
import type { Row } from '../../stage/build/bill.js';
import type { Finder } from '../../stage/build/finder.js';
import type { StepView } from '../../stage/build/step-views.js';
import { viewText } from '../../stage/camera/views.js';
import type { Part } from '../../stage/instances.js';
import type { Stage } from '../../stage/types.js';

/** The keys of a scene file that give this manual again. */
export function decidedOf(
  scene: Scene,
  stage: Stage,
  title: string,
  steps: { step: Step; view: StepView }[],
): Partial<SceneFile> {
  const { finder, listing } = stage.authored as Authored;
  const additionOf = additionsOf(stage);
  const written = steps.map(({ step, view }) => ({
    text: scene.manual?.steps[step.given ?? -1]?.text,
    builds: step.build === stage.plan.product ? undefined : step.build.name,
    view: viewText(view.view),
    upsideDown: view.upsideDown || undefined,
    add: [step, ...step.repeats].flatMap(({ moves }) => moves.map((move) => additionOf(move, true))),
  }));
  const items = [
    ...listing.rows.map((row) => itemOf(row, finder)),
    ...listing.gone.map((spec) => ({ ...spec, retired: true })),
  ];
  const decided = {
    view: chosenViewOf(scene, stage),
    items: items.sort((a, b) => a.number - b.number),
    manual: { title, steps: written },
  };
  // Keys that are not set go.
  return JSON.parse(JSON.stringify(decided));
}

export const chosenViewOf = ({ camera }: Scene, { view }: Stage): string | undefined =>
  !camera.position && camera.view === 'best' ? viewText(view) : undefined;

/** Gives a move's entry in a step of a scene file. */
export function additionsOf(stage: Stage): (move: Move, withWay: boolean) => AddSpec {
  const { finder } = stage.authored as Authored;
  const partOf = new Map(stage.parts.map((part, index) => [part, finder.parts[index]]));
  const point = (offset: Vector3): Vec3 =>
    offset.toArray().map((value) => +value.toPrecision(12) || 0) as unknown as Vec3;
  return ({ piece, path: [from, ...via] }, withWay) => {
    const reference =
      piece.type === 'build'
        ? { part: piece.copies.length > 1 ? `${piece.name}#${piece.copies.indexOf(piece) + 1}` : piece.name }
        : finder.referenceTo(piece.bodies.flatMap((body) => partOf.get(stage.bodies[body]) ?? []));
    if (!withWay || !from) return reference;
    return { ...reference, from: point(from), via: via.length > 0 ? via.map(point) : undefined };
  };
}

/** The author's own words for a part stay, unless they count parts, which a revision may have changed. */
export function itemOf({ number, copies, spec }: Row<Part>, finder: Finder<Part>): ItemSpec {
  const isSound = spec && !spec.at && finder.findAll([spec])[0].length > 0;
  const reference = isSound ? { part: spec.part } : finder.referenceToAll(copies);
  return { number, ...reference, name: spec?.name, partNumber: spec?.partNumber };
}
