import { Vector3 } from 'three';
import type { Move, Piece, Step } from '../../../assembly/types.js';
import type { Model } from '../../../io/model.js';
import { grouped } from '../../../mesh/grouped.js';
import type { Scene } from '../../../spec/scene.js';
import { counterpartsIn } from '../../../stage/build/given-steps.js';
import { Sightlines } from '../../../stage/build/sightlines.js';
import { StepViews } from '../../../stage/build/step-views.js';
import type { Stage } from '../../../stage/types.js';
import type { DocumentCache } from '../../cache.js';
import { keeperOf } from '../booklet.js';
import { additionsOf, chosenViewOf } from '../decided.js';
import { itemNamesOf } from '../nameless.js';
import { manualTitleOf } from '../setting.js';
import type { EntryFault, ManualOutline, OutlineEntry, OutlineStep } from './types.js';

/** The steps of a staged manual and what is wrong with them, which takes no drawing. */
export function outlineManual(scene: Scene, models: Model[], stage: Stage, cache?: DocumentCache): ManualOutline {
  const { plan, solids, up } = stage;
  const specs = scene.manual?.steps ?? [];
  const views = new StepViews(new Sightlines(solids), specs, up, stage.view, keeperOf(scene, stage, cache));
  const chosen = views.choose(plan);
  const entriesOf = entryLister(stage);
  const stepOf = (step: Step): OutlineStep => {
    const spec = specs[step.given ?? -1];
    return {
      given: step.given,
      text: spec?.text,
      builds: step.build === plan.product ? undefined : step.build.name,
      copies: 1 + step.repeats.length,
      view: views.viewsOf(step)[chosen.get(step) as number],
      isViewOpen: spec && !spec.view,
      entries: entriesOf(step),
    };
  };
  return {
    title: manualTitleOf(scene, models),
    up,
    chosenView: chosenViewOf(scene, stage),
    steps: plan.units.length > 1 ? plan.steps.map(stepOf) : [],
  };
}

function entryLister(stage: Stage): (step: Step) => OutlineEntry[] {
  const [additionOf, itemNameOf] = [additionsOf(stage), itemNamesOf(stage)];
  const nameOf = (piece: Piece): string => (piece.type === 'build' ? piece.name : itemNameOf(piece));
  const unaidedOf = counterpartsIn(stage.unaidedPlan);
  const faults = grouped(stage.plan.faults, ({ step }) => step);
  const faultsOf = (move: Move, step: Step): EntryFault[] =>
    (faults.get(step) ?? []).flatMap(({ sort, piece, other }) => {
      const [added, cause] = sort === 'early' ? [other, piece] : [piece, other];
      if (!added || !move.piece.bodies.includes(added.bodies[0])) return [];
      return { sort, cause: cause && { name: nameOf(cause), body: cause.bodies[0] } };
    });
  const isUnaided = (move: Move): boolean => JSON.stringify(move.path) === JSON.stringify(unaidedOf(move)?.path);

  return (step) => {
    const copies = [step, ...step.repeats];
    const byKind = copies.map(({ moves }) => grouped(moves, ({ piece }) => piece.key));
    return step.moves.map((move, index) => {
      const { piece, path, isGiven = false } = move;
      const ordinal = byKind[0].get(piece.key)?.indexOf(move) as number;
      const moves = copies.map((own, copy) => byKind[copy].get(piece.key)?.[ordinal] ?? own.moves[index]);
      const { item, label } = stage.bodies[piece.bodies[0]];
      const all = moves.flatMap((own, copy) => (own ? faultsOf(own, copies[copy]) : []));
      return {
        // A way that a step of the file leaves open stays so.
        adds: moves.flatMap((own) => (own ? additionOf(own, step.given === undefined || own.isGiven === true) : [])),
        name: nameOf(piece),
        label: piece.type === 'build' || label === false ? undefined : label || String(item),
        kind: piece.key,
        fits: piece.type === 'build' ? piece.name : undefined,
        bodies: piece.bodies,
        middle: piece.box.getCenter(new Vector3()).toArray(),
        path: path.map((offset) => offset.toArray()),
        hasOwnWay: isGiven && !isUnaided(move),
        faults: [...grouped(all, ({ sort, cause }) => `${sort} ${cause?.name}`).values()].map(([first]) => first),
      };
    });
  };
}
