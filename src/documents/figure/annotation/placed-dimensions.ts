import type { Draft } from '../../../page/dimensions/draft.js';
import { widthsOf } from '../../../page/dimensions/runs.js';
import { sketchOf } from '../../../page/dimensions/sketch.js';
import type { FlatDimension } from '../../../page/dimensions/types.js';
import type { Movable } from '../../drawing/editing/types.js';
import type { Measure } from '../../drawing/measure.js';
import { namedEndOf, type Projection } from '../../drawing/projection.js';
import type { PlacedDimensions } from '../layout/types.js';

interface Annotated {
  draft: Draft;
  owners: Map<FlatDimension, Measure>;
  projection: Projection;
  pxPerMm: number;
}

export function placedDimensionsOf({ draft, owners, projection, pxPerMm }: Annotated): PlacedDimensions {
  const endsOf = (flat: FlatDimension, measure: Measure): Movable['ends'] => {
    if (flat.type !== 'note') return [];
    const named = measure.type === 'note' ? namedEndOf(measure, projection) : undefined;
    return [{ origin: named?.origin ?? flat.targets[0].at, targets: (named ?? flat).targets, keys: {} }];
  };
  const placed = [...draft.placed].map(([flat, drawn]) => {
    const measure = owners.get(flat) as Measure;
    const texts = flat.type === 'note' ? flat.lines : [flat.text];
    return {
      flat,
      widths: widthsOf(texts, draft.lettering.typeface),
      ends: endsOf(flat, measure),
      entry: measure.entry as number,
      grip: drawn.grip,
      sketch: sketchOf(drawn),
    };
  });
  return { pxPerMm, supports: draft.outline.supports, placed };
}
