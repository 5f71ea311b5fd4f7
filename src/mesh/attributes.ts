/**
 * A vertex attribute of one component that numbers the faces of a CAD solid. No triangle spans two numbers. A border
 * between faces is a true edge, and nothing inside a face is a crease.
 */
export const CAD_FACE = 'cadFace';

/** Of a geometry that a section has cut: 0 on its own surface, and on each cut face a number of that face's own. */
export const CAP = 'inkCap';
