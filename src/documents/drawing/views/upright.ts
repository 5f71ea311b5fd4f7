import type { Features } from '../../../cad/features/types.js';
import type { Model } from '../../../io/model.js';
import { UP_AXES, type UpAxis } from '../../../spec/views.js';
import { uprightOf } from '../../../stage/camera/upright.js';
import { upVector } from '../../../stage/camera/views.js';
import { bestOf, sumOf } from '../directions.js';

/** Above this share of free-form area, flat faces tell too little of how a thing stands. */
const FREEFORM = 0.3;
/** How much broader another flat end must be than the file's own underside, to be stood on. */
const BROADER = 1.5;

/** What `up: auto` means on a sheet. A machined part stands on its broadest flat end; all else as any figure does. */
export function uprightOnSheet(model: Model, features: Features, isAssembly: boolean): UpAxis {
  const { frame, levels, turned, sheet, freeformShare } = features;
  if (isAssembly || freeformShare > FREEFORM) return uprightOf(model);
  const own = model.statedUp ?? model.up;
  // These are laid out by their shape alone.
  if (turned || sheet?.isFlat) return own;
  const baseOf = (up: UpAxis): number =>
    sumOf(levels, ({ isOutermost, axis, facing, area }) =>
      isOutermost && facing * frame[axis].dot(upVector(up)) < -0.999 ? area : 0,
    );
  return bestOf([own, ...UP_AXES], (up) => baseOf(up) * (up === own ? BROADER : 1)) ?? own;
}
