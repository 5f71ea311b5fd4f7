import type { Scene, Vec3 } from 'inkwright/figure';
import type { Grip } from '../../engine/hand/types.js';
import { editScene } from '../edit.js';
import { writeRule } from '../parts/part-rules.js';
import { parts } from '../parts/parts.js';
import { selectedNodes } from '../parts/selection.js';
import { holdFrame } from '../picture/camera.js';
import { land, liveEdit } from './live.js';
import { removeFromRules, targetOf, targetOfPart } from './rules.js';

export const MOVE_KEYS = ['nudge', 'offset'] as const;

/** The selected parts, from the start of a drag to its end. `shift` is in the model's axes. */
export interface PartMover {
  show(shift: Vec3): void;
  drop(shift: Vec3, staysInFrame: boolean): void;
}

export function moverOf(scene: Scene, grip: Grip, tidy: (length: number) => number): PartMover {
  const key = scene.explode > 0 ? 'nudge' : 'offset';
  // A nudge grows with the explosion, up to 1.
  const share = Math.min(scene.explode, 1) || 1;
  // A draft may list the parts anew, so what they are called is settled now.
  const all = parts.value;
  const bases = new Map(grip.parts.map(({ index, base }) => [index, base]));
  const singly = (index: number) => ({ target: targetOfPart(index), base: bases.get(index) as Vec3 });
  const moves = selectedNodes.value.flatMap((node) => {
    const isAlike = new Set(node.parts.map((index) => String(bases.get(index)))).size === 1;
    return isAlike ? [{ target: targetOf(node), base: bases.get(node.parts[0]) as Vec3 }] : node.parts.map(singly);
  });
  const sum = (base: Vec3, shift: Vec3): Vec3 =>
    base.map((value, axis) => (shift[axis] === 0 ? value : tidy(value + shift[axis] / share))) as never;

  return {
    show(shift) {
      const models = scene.models.map((model, index) => {
        const rules = moves
          .filter(({ target }) => target.model === index)
          .flatMap(({ target, base }) => target.patterns.map((pattern) => ({ pattern, [key]: sum(base, shift) })));
        return { ...model, parts: [...model.parts, ...rules] };
      });
      liveEdit.value = { changes: { models }, held: [...bases.keys()] };
    },
    drop: (shift, staysInFrame) =>
      land((gesture) => {
        holdFrame(gesture, staysInFrame);
        editScene((text, figure) => {
          for (const { target, base } of moves) {
            if (target.parts.length > 1) writeRule(text, figure, all, target, [key, undefined]);
            writeRule(text, figure, all, target, [key, sum(base, shift)]);
          }
        }, gesture);
      }),
  };
}

/** Gives these parts, and any that share a rule with them, their automatic places again. */
export function resetParts(indices: number[], keys: readonly string[]): void {
  const wanted = indices.map((index) => parts.value[index]);
  void land((gesture) => editScene((text, figure) => removeFromRules(text, figure, [...keys], wanted), gesture));
}
