import { UP_AXES, type UpAxis, upVector } from 'inkwright/figure';
import { Euler, MathUtils } from 'three';
import { viewer } from '../../engine/client.js';
import { editScene } from '../edit.js';
import { land } from '../hand/live.js';
import { pathOf } from '../hand/rules.js';
import { drawable } from '../scene.js';
import { stageInfo } from '../view.js';
import { fitModel } from './camera.js';

/** The axes that this button has written since the model was read. */
const tried = new WeakMap<object, Set<UpAxis>>();

/** Stands the model on the side that its shape suggests. If it stands there already, on the next likeliest. */
export function standUpright(): void {
  const [shown, now] = [drawable.value, stageInfo.value?.up];
  if (!shown || !now) return;
  const [[model], [{ rotationDeg = [0, 0, 0] }]] = [shown.models, shown.scene.models];
  const turn = new Euler(...(rotationDeg.map(MathUtils.degToRad) as [number, number, number]));
  const turned = (own: UpAxis): UpAxis => {
    const nearness = (axis: UpAxis): number => upVector(own).applyEuler(turn).dot(upVector(axis));
    return UP_AXES.reduce((best, axis) => (nearness(axis) > nearness(best) ? axis : best));
  };
  void land(async (gesture) => {
    const likely = (await viewer.uprights(model.key)).map(turned);
    const up =
      tried.get(model)?.has(now) || now === likely[0] ? likely[(likely.indexOf(now) + 1) % likely.length] : likely[0];
    tried.set(model, new Set([...(tried.get(model) ?? []), up]));
    editScene((text, figure) => text.set([...pathOf(text, figure, 'models'), 0, 'up'], up), gesture);
    fitModel(gesture);
  });
}
