import { Box3, Vector3 } from 'three';
import type { TrueFace } from './tables.js';

/** Of a patch's size: how far it may lie from its face's surface, and inside its face's edges. */
const SLACK = 0.02;
const PROBES = 3;
/** How many faces, of those whose boxes suit a patch best, have their surfaces tried. */
const CANDIDATES = 12;
/** A patch that lies off a surface is far less likely its face than one that covers only a share of it. */
const OFF_SURFACE_WEIGHT = 100;

interface Patch {
  box: Box3;
  probes: Vector3[];
}

/**
 * The face of the file that each of OpenCascade's patches of triangles is, or is a piece of; -1 for an empty patch.
 * They mostly come in the file's order, but healing may split, drop or reorder faces. `patches` holds their vertices.
 */
export function pairFaces(patches: Float64Array[], faces: TrueFace[]): number[] {
  let expected = 0;
  return patches.map((positions) => {
    if (positions.length === 0 || faces.length === 0) {
      expected++;
      return -1;
    }
    const count = positions.length / 3;
    const probes = Array.from({ length: PROBES }, (_, probe) =>
      new Vector3().fromArray(positions, 3 * Math.floor(((probe + 0.5) * count) / PROBES)),
    );
    const patch = { box: new Box3().setFromArray(positions), probes };
    const face = faces[expected] && isWholeOf(patch, faces[expected]) ? expected : likeliest(patch, faces, expected);
    expected = face + 1;
    return face;
  });
}

function isWholeOf(patch: Patch, face: TrueFace): boolean {
  const slack = SLACK * patch.box.min.distanceTo(patch.box.max);
  // A plane or a cylinder lies between its edges, whose points leave out only a little. A dome bulges far beyond them.
  const isRuled = ['plane', 'cylinder'].includes(face.surface?.form.type ?? '');
  if (isRuled && overhang(patch.box, face.box) > 10 * slack) return false;
  return overhang(face.box, patch.box) < slack && missOf(patch, face) < slack / 10;
}

function likeliest(patch: Patch, faces: TrueFace[], expected: number): number {
  // A piece lies within its face, but need not fill it.
  const boxCosts = faces.map(({ box }) => overhang(patch.box, box) + 0.1 * overhang(box, patch.box));
  const nearest = [...faces.keys()].sort((a, b) => boxCosts[a] - boxCosts[b]).slice(0, CANDIDATES);
  // The faces that are next in order are tried whatever their boxes, which say little of a dome.
  const candidates = [expected, expected - 1, ...nearest].filter((face) => faces[face]);
  const costs = candidates.map((face) => boxCosts[face] + OFF_SURFACE_WEIGHT * missOf(patch, faces[face]));
  return candidates[costs.reduce((best, cost, place) => (cost < costs[best] - 1e-9 ? place : best), 0)];
}

/** How far one box sticks out of another. A face with no edges has an empty box, which says nothing. */
export function overhang(inner: Box3, outer: Box3): number {
  if (inner.isEmpty() || outer.isEmpty()) return 0;
  return Math.max(outer.distanceToPoint(inner.min), outer.distanceToPoint(inner.max));
}

function missOf({ probes }: Patch, { surface }: TrueFace): number {
  const misses = probes.map((probe) => Math.abs(surface?.footOf(probe).distance ?? 0) || 0);
  return misses.reduce((sum, miss) => sum + miss) / misses.length;
}
