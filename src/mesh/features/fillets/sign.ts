/** How a facet stands to what lies beyond one of its edges. */
export const Sign = {
  unknown: 1,
  /** Nothing bends: rounding has broken a plane in two. */
  flat: 2,
  /** A cylinder lies beyond, and the facet is part of it. */
  onCylinder: 3,
  /** A cylinder lies beyond, and ends at the edge. */
  offCylinder: 4,
  /** The same, unless the facet, which turns as the strips do, is one that was trimmed or moved. */
  besideCylinder: 5,
  /** The facet is about one more chord of the curve beyond. */
  chord: 6,
  /** The facet is wider or flatter than the curve beyond, but not by much. */
  hint: 7,
  /** The facet runs straight up to a curve that leaves it at a tangent. */
  tangent: 8,
  /** The same, and it is far too wide to be a chance of the tessellation. */
  wideTangent: 9,
  /** The surface bends at the edge by far more than it does beyond. */
  kink: 10,
} as const;

export type Sign = (typeof Sign)[keyof typeof Sign];
