import type { Vector3 } from 'three';
import type { Move, Step } from '../../assembly/types.js';
import type { SceneFile } from '../../parse/index.js';
import type { ItemSpec } from '../../spec/manual.js';
import type { Scene } from '../../spec/scene.js';
import type { Authored } from '../../stage/build/authored.js';
import type { StepView } from '../../stage/build/step-views.js';
import { viewText } from '../../stage/camera/views.js';
import type { Stage } from '../../stage/types.js';

/** The keys of a scene file that give this manual again. */
export function decidedOf(
  scene: Scene,
  stage: Stage,
  title: string,
  steps: { step: Step; view: StepView }[],
): Partial<SceneFile> {
  const authored = stage.authored as Authored;
  const { finder } = authored;
  const partOf = new Map(stage.parts.map((part, index) => [part, finder.parts[index]]));
  const point = (offset: Vector3): number[] => offset.toArray().map((value) => +value.toPrecision(12) || 0);
  const entryOf = ({ piece, path: [from, ...via] }: Move): object => {
    const reference =
      piece.type === 'build'
        ? { part: piece.copies.length > 1 ? `${piece.name}#${piece.copies.indexOf(piece) + 1}` : piece.name }
        : finder.referenceTo(piece.bodies.flatMap((body) => partOf.get(stage.bodies[body]) ?? []));
    return { ...reference, from: from && point(from), via: via.length > 0 ? via.map(point) : undefined };
  };
  const written = steps.map(({ step, view }) => ({
    text: scene.manual?.steps[step.given ?? -1]?.text,
    builds: step.build === stage.plan.product ? undefined : step.build.name,
    view: viewText(view.view),
    upsideDown: view.upsideDown || undefined,
    add: [step, ...step.repeats].flatMap(({ moves }) => moves.map(entryOf)),
  }));
  const isPlaced = scene.camera.position !== undefined;
  const decided = {
    ...(!isPlaced && scene.camera.view === 'best' && { view: viewText(stage.view) }),
    items: itemsOf(authored),
    manual: { title, steps: written },
  };
  // Keys that are not set go.
  return JSON.parse(JSON.stringify(decided));
}

/** The author's own words for a part stay, unless they count parts, which a revision may have changed. */
function itemsOf({ finder, listing: { rows, gone } }: Authored): ItemSpec[] {
  const present = rows.map(({ number, copies, spec }): ItemSpec => {
    const isSound = spec && !spec.at && finder.findAll([spec])[0].length > 0;
    const reference = isSound ? { part: spec.part } : finder.referenceToAll(copies);
    return { number, ...reference, name: spec?.name, partNumber: spec?.partNumber };
  });
  return [...present, ...gone.map((spec) => ({ ...spec, retired: true }))].sort((a, b) => a.number - b.number);
}
