import { Vector3 } from 'three';
import type { EdgeKinds } from '../../mesh/features/edge-kinds.js';
import { curvaturesOf } from '../../mesh/fields/smooth/curvature.js';
import { smoothMeshOf } from '../../mesh/fields/smooth/smooth-mesh.js';
import { nextCorner } from '../../mesh/topology/half-edges.js';
import { DEFAULT_CREASE_ANGLE_DEG } from '../../spec/lines.js';
import { has, Kind, SILHOUETTE } from '../kinds.js';
import type { Settings } from '../options.js';
import type { MaterialRole, MeshSource } from '../project/gather.js';
import type { ProjectedTriangles } from '../project/projected-triangles.js';
import { OffMesh, type Segments, Side, STEPS_PER_STRENGTH } from '../project/segments.js';
import type { Steps } from '../steps.js';
import type { View } from '../view.js';
import { facingsOf, toEyeOf, traceContours } from './contours.js';
import { forwardRuns } from './cusps.js';
import { InSight, type Sight } from './in-sight.js';
import { isClipped, type LinePoint, placerOf, runsOf } from './line-points.js';
import { traceRidges } from './ridges.js';
import { SMOOTH } from './thresholds.js';
import { valueAt } from './zero-set.js';

/** A projected mesh that has smooth shells. */
export interface SmoothPart {
  source: MeshSource;
  edgeKinds: EdgeKinds;
  /** Its first vertex among those of all parts. */
  firstVertex: number;
}

interface Target {
  view: View;
  surfaces: ProjectedTriangles;
  segments: Segments;
  settings: Settings;
}

/** Adds the interpolated contours and the apparent ridges of these parts to the segments that may be drawn. */
export function* addSmoothLines(parts: readonly SmoothPart[], target: Target): Steps<void> {
  if (parts.length === 0) return;
  const inSight = new InSight(target.view, target.surfaces);
  for (const [done, part] of parts.entries()) {
    const sight = inSight.of(part.source, part.firstVertex);
    if (sight) addPart(part, sight, target);
    yield (done + 1) / parts.length;
  }
}

function addPart(part: SmoothPart, sight: Sight, target: Target): void {
  const { source, edgeKinds } = part;
  const { view, settings } = target;
  const { topology, positions, worldFromLocal } = source.placement;
  const lineWidth = settings.lineWidthPx / (sight.pxPerUnit * worldFromLocal.getMaxScaleOnAxis());
  const mesh = smoothMeshOf(topology, {
    positions,
    kinds: edgeKinds.kinds,
    shells: edgeKinds.smooth,
    near: sight.vertices,
    spacing: SMOOTH.spacing * lineWidth,
  });
  const toEye = toEyeOf(mesh, view.eye.clone().applyMatrix4(worldFromLocal.clone().invert()));
  const facings = facingsOf(mesh, toEye);
  const place = placerOf(source, mesh, view);
  const slackPx = Math.min((SMOOTH.slack * mesh.spacing) / lineWidth, SMOOTH.mostSlack) * settings.lineWidthPx;
  const add = (line: readonly LinePoint[], kindSet: number, openSides: number): void =>
    addLine(line, target, kindSet, source.part, openSides, slackPx);

  // Cracks would break a contour into bits; there, those of the facets are all there is.
  const sign = -view.frontSign * Math.sign(worldFromLocal.determinant());
  for (const chain of topology.isNonWatertight ? [] : traceContours(mesh, facings)) {
    for (const line of runsOf(chain.map(place)).flatMap((run) => forwardRuns(run, sign, settings.lineWidthPx))) {
      add(line, SILHOUETTE, sign > 0 ? Side.left : Side.right);
    }
  }
  if (!has(settings.kinds, Kind.crease)) return;
  addFolds(part, target, slackPx);
  const { radius, faint, leastFaintPoints, creature, machine } = SMOOTH.ridges;
  const creaseAngleDeg = source.creaseAngleDeg ?? settings.creaseAngleDeg;
  const isMachine = edgeKinds.smooth?.every((isSmooth, shell) => !isSmooth || edgeKinds.likeCad?.[shell]);
  const { cracked, ...habits } = isMachine ? machine : creature;
  const demand = (creaseAngleDeg / DEFAULT_CREASE_ANGLE_DEG) * (topology.isNonWatertight ? cracked : 1);
  const { chains, strengths } = traceRidges(mesh, curvaturesOf(mesh), toEye, {
    clearCurvature: 1 / (radius * lineWidth),
    demand,
    ...habits,
  });
  // The back of a thin part lies within the slack of its front. Only an open shell has a back that can be seen.
  const isSolid = topology.closedShells.every((isClosed, shell) => isClosed || !edgeKinds.smooth?.[shell]);
  for (const chain of chains) {
    const points = chain.map((crossing) => {
      const strength = valueAt(crossing, strengths);
      const point = strength >= faint && (!isSolid || valueAt(crossing, facings) > 0) ? place(crossing) : undefined;
      if (point) point.strength = Math.min(strength, SMOOTH.strokes.mostStrength);
      return point;
    });
    for (const line of runsOf(points)) {
      const isOfUse = line.length >= leastFaintPoints || line.some(({ strength = 0 }) => strength > 1);
      if (isOfUse) add(line, 1 << Kind.crease, Side.none);
    }
  }
}

/** The long, steep creases of the mesh itself count as ridges too, since smoothing may lose a thin lip or a lid. */
function addFolds(
  { source, edgeKinds, firstVertex }: SmoothPart,
  { surfaces, segments }: Target,
  slackPx: number,
): void {
  const { kinds, exactKinds = kinds } = edgeKinds;
  const { triangles, twins } = source.placement.topology;
  const { clipping } = source.materialRoles[0] as MaterialRole;
  const role = OffMesh.ridge - Math.round(STEPS_PER_STRENGTH * SMOOTH.strokes.contourStrength);
  const point = new Vector3();
  const isCutAway = (at: number): boolean => isClipped(point.fromArray(surfaces.world, at), clipping);
  for (let edge = 0; exactKinds !== kinds && edge < kinds.length; edge++) {
    if (exactKinds[edge] === kinds[edge] || twins[edge] < edge) continue;
    const from = 3 * (firstVertex + triangles[edge]);
    const to = 3 * (firstVertex + triangles[nextCorner(edge)]);
    if (isCutAway(from) || isCutAway(to)) continue;
    segments.add(surfaces.screen, from, to, 1 << Kind.crease, source.part, Side.none, role, slackPx);
  }
}

function addLine(
  line: readonly LinePoint[],
  { surfaces, segments }: Target,
  kindSet: number,
  part: number,
  openSides: number,
  slackPx: number,
): void {
  const first = surfaces.addVertices(line.length);
  for (const [k, { x, y, z, strength }] of line.entries()) {
    const at = 3 * (first + k);
    surfaces.screen.set([x, y, z], at);
    const role = strength ? OffMesh.ridge - Math.round(STEPS_PER_STRENGTH * strength) : OffMesh.contour;
    if (k > 0) segments.add(surfaces.screen, at - 3, at, kindSet, part, openSides, role, slackPx);
  }
}
