import { Vector3 } from 'three';
import type { Facets } from '../facets.js';
import type { MeasuredMesh } from '../measured-mesh.js';
import type { Patch } from './grower.js';

/** Vertices closer than this many tolerances in the profile, or round the axis, are one point of it. */
const SAME_POINT = 20;
/** Any three points lie on a circle, and four do in any symmetric figure. They count if their steps are this even. */
const EVEN = 1.02;
/** A larger patch is judged by a sample. */
const MOST_VERTICES = 60;
const LEAST_VERTICES = { plane: 3, cylinder: 7, cone: 5, sphere: 7, torus: 11 };

const [u, v] = [new Vector3(), new Vector3()];
/** Of each vertex in the sample: its angle round the axis, and its place along the profile. */
const [rounds, alongs] = [new Float64Array(MOST_VERTICES), new Float64Array(MOST_VERTICES)];

/** Whether a patch has more vertices on its primitive than chance or symmetry would put there. */
export function isProven(mesh: MeasuredMesh, allFacets: Facets, patch: Patch): boolean {
  const { primitive, facets, vertices } = patch;
  const { positions, tolerance } = mesh;
  if (facets.length < 3 || vertices.length < LEAST_VERTICES[primitive.type]) return false;
  const count = Math.min(vertices.length, MOST_VERTICES);
  let offAxis = 0;
  let widest = 0;
  let middle: number | undefined;
  for (let k = 0; k < count; k++) {
    primitive.measure(positions, vertices[Math.floor((k * vertices.length) / count)]);
    const { radial, axial, normalRadial, normalAxial, outward, offset } = primitive;
    if (primitive.isRuled) alongs[k] = axial * normalRadial - radial * normalAxial;
    else {
      const angle = Math.atan2(normalAxial, normalRadial);
      middle ??= angle;
      alongs[k] = offset * Math.atan2(Math.sin(angle - middle), Math.cos(angle - middle));
    }
    if (radial < SAME_POINT * tolerance) continue;
    if (offAxis === 0) v.crossVectors(primitive.axis, u.copy(outward));
    rounds[offAxis++] = Math.atan2(outward.dot(v), outward.dot(u));
    widest = Math.max(widest, radial);
  }
  const rings = groupsOf(alongs.subarray(0, count), SAME_POINT * tolerance);
  // Any two circles about one axis lie on a sphere, and so do any two meridians of a torus.
  if (primitive.type === 'sphere') return rings.length > 2 && hasInnerVertex(allFacets, patch);
  const meridians = groupsOf(rounds.subarray(0, offAxis), (SAME_POINT * tolerance) / widest);
  if (primitive.type === 'torus') return provesCircle(rings) && meridians.length > 2;
  // A fan from a circle to any one point lies on some cone.
  const offRim = count - Math.max(...rings.map((ring) => ring.count));
  return provesCircle(meridians) && (offRim > 2 || offAxis < count);
}

/** By Euler's formula, a strip with all its vertices on its rim has fewer triangles than vertices, and a band as many. */
function hasInnerVertex({ next }: Facets, { facets, vertices }: Patch): boolean {
  let count = 0;
  for (const facet of facets) for (let triangle = facet; triangle >= 0; triangle = next[triangle]) count++;
  return count > vertices.length;
}

interface Group {
  value: number;
  count: number;
}

function groupsOf(values: Float64Array, gap: number): Group[] {
  const groups: Group[] = [];
  for (const value of values.sort()) {
    const last = groups.at(-1);
    if (last && value - last.value < gap) last.count++;
    else groups.push({ value, count: 1 });
  }
  return groups;
}

function provesCircle(points: Group[]): boolean {
  if (points.length !== 4) return points.length > 4;
  const steps = points.slice(1).map(({ value }, k) => value - points[k].value);
  return Math.max(...steps) < EVEN * Math.min(...steps);
}
