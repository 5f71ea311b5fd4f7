import type { Model } from '../../io/model.js';
import type { Placement } from '../../mesh/placements.js';
import { type Scene, UP_AXES, type UpAxis } from '../../spec/scene.js';
import { depthMapOf, surfacesOf } from './auto/depth-map.js';
import { footingOf } from './auto/footing.js';
import { asymmetry } from './auto/measures.js';
import { viewBasis } from './views.js';

const uprights = new WeakMap<Model, UpAxis>();

/** The axis that points up when the model stands as it is meant to. */
export function uprightOf(model: Model): UpAxis {
  const up = uprights.get(model) ?? judge(surfacesOf([model.root]), model);
  uprights.set(model, up);
  return up;
}

/** The scene with an axis in place of each `up: auto`. */
export function withUpright(scene: Scene, models: readonly Model[]): Scene {
  return {
    ...scene,
    models: scene.models.map((placement, i) => ({
      ...placement,
      ...(placement.up === 'auto' && { up: uprightOf(models[i]) }),
    })),
  };
}

export const upOf = ({ up }: Scene['models'][number], model: Model): UpAxis =>
  up === 'auto' ? uprightOf(model) : (up ?? model.up);

function judge(surfaces: readonly Placement[], model: Model): UpAxis {
  const scores = UP_AXES.map((up) => {
    const { support, tipping } = footingOf(depthMapOf(surfaces, viewBasis('bottom', up)));
    const unlikeTop = Math.sqrt(asymmetry(depthMapOf(surfaces, viewBasis('front', up)), 1));
    return (
      Math.sqrt(support) * (tipping > 0 ? 1 : 0.5) +
      unlikeTop +
      (up === model.up ? 0.25 : up === 'y' || up === 'z' ? 0.15 : up.endsWith('x') ? -0.25 : 0)
    );
  });
  return UP_AXES[scores.indexOf(Math.max(...scores))];
}
