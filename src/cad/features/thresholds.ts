import { MathUtils } from 'three';

const { DEG2RAD } = MathUtils;

/** Of a part's diagonal: lengths that differ by less are the same. It is about a hundred steps of a 32-bit float. */
export const SAME_LENGTH = 1e-5;
/** Of how far rounding may have moved a mesh's vertices: the same, where that is more. */
export const SAME_IN_ROUNDINGS = 4;
/** Directions that differ by less are parallel. */
export const PARALLEL_RAD = 0.1 * DEG2RAD;
/** Faces that meet at less are tangent. A free-form face has only its triangles' normals to go by. */
export const TANGENT_RAD = { exact: 2 * DEG2RAD, freeform: 12 * DEG2RAD };
/** Angles about an axis that differ by less are the same: a half circle's sweep and 180°, say. */
export const SAME_TURN_RAD = 1 * DEG2RAD;
/** The pitches of a bolt circle are equal to within this, which is less than the 0.1° that a sheet shows. */
export const SAME_PITCH_RAD = 0.04 * DEG2RAD;
/** Arcs round an axis that cover less than this in all are mere rounded corners, and make no diameter. */
export const LEAST_COVER_RAD = 90 * DEG2RAD;
/** Arcs that lie closer together than this make a diameter however short they are: they are the tips of teeth. */
export const WIDEST_TOOTH_GAP_RAD = 60 * DEG2RAD;
/** A cone with a smaller half angle is a bore with draft or taper, and no countersink. */
export const DRAFT_RAD = 10 * DEG2RAD;
/** A chamfer leans at least this far from each of its neighbours. */
export const LEAST_CHAMFER_RAD = 14 * DEG2RAD;
/** Of what is left of the wider neighbour: a face that takes off more is a slant or a taper, and no chamfer. */
export const LONGEST_CHAMFER = 0.5;
/** Of a turned part's length: how much of it is round or a regular polygon. */
export const TURNED_SHARE = 0.5;
/** Of its diameter: a neck that is longer is a step, and no groove. */
export const WIDEST_GROOVE = 0.5;
/** A sheet has one thickness under this share of its area, and that is at most this share of its width. */
export const SHEET = { areaShare: 0.6, thicknessShare: 0.25 };
/** Of the area that the best frame is square to: the file's own axes stay if they are square to this much. */
export const FILE_FRAME_SHARE = 0.5;
/** Lettering stands off its face by less than this share of the part's diagonal, and has at least so many walls. */
export const LETTERING = { heightShare: 0.015, walls: 24 };
/** Where this share of a STEP part's faces are splines, they may be cylinders in disguise, and are fitted as a mesh is. */
export const SPLINE_SHARE = 0.25;
