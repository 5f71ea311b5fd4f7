import { Vector3 } from 'three';
import type { DrawingViewSpec, Side } from '../../../spec/drawing.js';
import type { Vec3 } from '../../../spec/parameters.js';
import type { View } from '../../../spec/views.js';
import { basisLookingFrom, upVector, type ViewBasis, viewBasis } from '../../../stage/camera/views.js';
import { VIEW_LETTERS } from '../../paper.js';
import { isAlong, isSquareTo } from '../directions.js';
import type { Viewpoint } from '../sight.js';
import type { Subject } from '../subject.js';

/** A view of the sheet, with its direction and its cut worked out. */
export interface SheetView extends Viewpoint {
  name: string;
  spec: DrawingViewSpec;
  parent?: SheetView;
  /** The side of its parent that it is seen from, if it is in projection with it. */
  seenFrom?: Side;
  /** It shows no face of the model true, so it only helps a reader to see the shape. */
  isPictorial: boolean;
}

const isVector = (view: View | Vec3): view is Vec3 => Array.isArray(view);

/** A standard view, with that of `front` as the front. */
function basisFrom(front: ViewBasis, view: View): ViewBasis {
  const turned = ({ x, y, z }: Vector3): Vector3 =>
    new Vector3().addScaledVector(front.right, x).addScaledVector(front.up, y).addScaledVector(front.back, z);
  const { right, up, back } = viewBasis(view, 'y');
  return { right: turned(right), up: turned(up), back: turned(back) };
}

/** As the model is rolled from its parent view to face `back`. */
function rolled(parent: ViewBasis, back: Vector3): ViewBasis {
  if (isAlong(back, parent.back)) return basisLookingFrom(back, parent.up);
  const hinge = parent.back.clone().cross(back).normalize();
  // The hinge stays, and what was square to it on the paper becomes what is square to it now.
  const [before, after] = [parent.back, back].map((one) => one.clone().cross(hinge));
  const up = hinge.clone().multiplyScalar(parent.up.dot(hinge)).addScaledVector(after, parent.up.dot(before));
  return basisLookingFrom(back, up);
}

export function viewOf(
  spec: DrawingViewSpec,
  earlier: readonly SheetView[],
  { stage, features, up: modelUp }: Subject,
): SheetView {
  const { name, of, view = 'front', section, detail } = spec;
  const parent = earlier.find((other) => other.name === of);
  const facing = (back: Vector3): ViewBasis =>
    parent ? rolled(parent.basis, back) : basisLookingFrom(back, upVector(modelUp));
  let basis: ViewBasis;
  let cutAt = detail ? parent?.cutAt : undefined;
  if (section && 'normal' in section) {
    basis = facing(new Vector3(...section.normal).normalize());
    cutAt = basis.back.dot(new Vector3(...section.at));
  } else if (section) {
    const sign = section.removes === 'greater' ? 1 : -1;
    basis = facing(Object.assign(new Vector3(), { [section.axis]: sign }));
    cutAt = sign * (section.at ?? stage.bounds.getCenter(new Vector3())[section.axis]);
  } else if (isVector(view)) basis = facing(new Vector3(...view).normalize());
  else basis = parent ? basisFrom(parent.basis, view) : viewBasis(view, modelUp);
  if (spec.up) basis = basisLookingFrom(basis.back, new Vector3(...spec.up));
  const isPictorial = !section && !detail && !features.frame.some((axis) => isSquareTo(axis, basis.back));
  return {
    name,
    spec,
    parent,
    basis,
    cutAt,
    isPictorial,
    seenFrom: parent && !detail ? sideOf(parent.basis, basis) : undefined,
  };
}

export function viewsOf(specs: readonly DrawingViewSpec[], subject: Subject): SheetView[] {
  const views: SheetView[] = [];
  for (const spec of specs) views.push(viewOf(spec, views, subject));
  return views;
}

function sideOf(parent: ViewBasis, { right, up, back }: ViewBasis): Side | undefined {
  if (up.dot(parent.up) > 0 && isAlong(up, parent.up) && !(back.dot(parent.back) > 0.5)) {
    // The back view stands at the end of the row.
    if (isAlong(back, parent.back) || isAlong(back, parent.right))
      return back.dot(parent.right) < -0.5 ? 'left' : 'right';
  }
  if (right.dot(parent.right) > 0 && isAlong(right, parent.right) && isAlong(back, parent.up)) {
    return back.dot(parent.up) > 0 ? 'top' : 'bottom';
  }
  return undefined;
}

/** For a scene file. */
export const savedDirection = (direction: Vector3): Vec3 =>
  direction.toArray().map((part) => Number(part.toFixed(8)) + 0) as unknown as Vec3;

/** The first that no view has. */
export function nextLetter(views: readonly { name: string }[]): string {
  return [...VIEW_LETTERS].find((letter) => views.every(({ name }) => name !== letter)) ?? String(views.length);
}
