import { type Plane, Vector3 } from 'three';
import { type Clipping, clipSegment, clipTriangle, heightOver } from '../../mesh/cut/clipping.js';
import { Edge } from '../../mesh/features/edge.js';
import { type EdgeKinds, edgeKindsOf } from '../../mesh/features/edge-kinds.js';
import { floatsOf } from '../../mesh/read-attribute.js';
import { enclosingShellsOf } from '../../mesh/topology/enclosing.js';
import { nextCorner, previousCorner, triangleOf } from '../../mesh/topology/half-edges.js';
import type { Topology } from '../../mesh/topology/topology.js';
import { withRoom } from '../grow.js';
import { BORDER, Kind, SILHOUETTE, UNPAIRED } from '../kinds.js';
import { kindsFor, type Settings } from '../options.js';
import type { SmoothPart } from '../smooth/smooth-lines.js';
import type { View } from '../view.js';
import { edgeOnWalls } from './edge-on-walls.js';
import { type GuideSource, isOpaque, type MaterialRole, type MeshSource } from './gather.js';
import { hullCulling } from './hulls.js';
import type { Occlusion } from './occlusion.js';
import { type ProjectedTriangles, Role } from './projected-triangles.js';
import { type Segments, Side } from './segments.js';
import { isSmallPart, steepEdgesOf } from './small-parts.js';
import type { Trimmer } from './trimmer.js';
import { MOST_ROUNDING } from './vertices.js';

/** Which way a triangle faces. Where two neighbours differ, the surface turns away. */
const FRONT = 1;
const EDGE_ON = 0;
const BACK = -1;
const ABSENT = 2;

/** A triangle is edge-on when it has no width on screen and is this many radians or fewer from the view direction. */
const EDGE_ON_RAD = 2e-3;

const CORNERS = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];

const SHARP = (1 << Kind.sharp) | (1 << Kind.crease);

const KIND_SET_OF_EDGE = new Uint32Array(Object.keys(Edge).length);
for (const name of ['border', 'sharp', 'crease', 'tangent'] as const) KIND_SET_OF_EDGE[Edge[name]] = 1 << Kind[name];

/** Turns each part into triangles that hide and segments that may be drawn, both in screen space. */
export class Projector {
  /** The meshes so far that have lines across their triangles too. */
  readonly smoothParts: SmoothPart[] = [];
  private facings = new Int8Array(0);
  /** For each triangle of the part, its number in `surfaces`; -1 when it was left out or clipped. */
  private slots = new Int32Array(0);
  private isOutside = new Uint8Array(0);
  private isHidden = new Uint8Array(0);
  // These describe the part in hand.
  private firstVertex = 0;
  private firstShell = 0;
  private isMirrored = false;
  private isClipped = false;
  private isTrimmed = false;
  private isSmall = false;
  /** Whether the back of a closed shell is sure to be hidden by its front. */
  private isSolid = false;

  constructor(
    private readonly view: View,
    private readonly surfaces: ProjectedTriangles,
    private readonly segments: Segments,
    private readonly trimmer: Trimmer,
    private readonly settings: Settings,
    private readonly occlusion?: Occlusion,
  ) {}

  /** Its vertices must have been placed. */
  addMesh(source: MeshSource, firstVertex: number): void {
    const { placement, materialRoles, materialOfTriangle, part } = source;
    const { topology, worldFromLocal } = placement;
    this.firstVertex = firstVertex;
    this.markOutside(materialRoles, topology.sourceVertices.length);
    this.isHidden = withRoom(this.isHidden, topology.shells.length);
    if (this.occlusion?.findHidden(source, firstVertex, this.isOutside, this.isHidden) === topology.shells.length)
      return;

    const determinant = worldFromLocal.determinant();
    this.isMirrored = determinant < 0;
    this.firstShell = this.surfaces.partOfShell.length;
    const isWhole =
      materialOfTriangle?.every((materialRole) => materialRole >= 0 && isOpaque(materialRoles[materialRole])) ??
      isOpaque(materialRoles[0]);
    // A part that is squashed flat has no inside.
    this.isSolid = isWhole && !this.isClipped && determinant !== 0;
    this.isSmall = this.isSolid && isSmallPart(source, this.surfaces.screen, firstVertex, this.settings);
    const edgeKinds: EdgeKinds = this.isSmall
      ? { kinds: steepEdgesOf(topology) }
      : edgeKindsOf(source.geometry, topology, source.creaseAngleDeg ?? this.settings.creaseAngleDeg);
    const { smooth, scans } = edgeKinds;
    const kinds = kindsFor(edgeKinds, this.settings);
    for (let shell = 0; shell < topology.closedShells.length; shell++) {
      this.surfaces.partOfShell.push(part);
      this.surfaces.isScan.push(scans?.[shell] === 1);
    }
    this.surfaces.traits[part] = {
      material: materialRoles.find(Boolean)?.material,
      isNonWatertight: topology.isNonWatertight,
      isSmooth: Boolean(smooth?.includes(1)),
      hasScan: Boolean(scans?.includes(1)),
      isSmall: this.isSmall,
    };
    this.facings = withRoom(this.facings, topology.shells.length);
    this.slots = withRoom(this.slots, topology.shells.length).fill(-1, 0, topology.shells.length);
    const firstSlot = this.surfaces.count;
    this.addTriangles(source);
    if (!this.view.isPerspective && !scans?.includes(1) && !topology.isNonWatertight && !this.isSmall)
      this.flattenWalls(topology, kinds);
    const hasCutout = materialRoles.some((materialRole) => materialRole?.cutout);
    if (hasCutout) this.trimmer.addMasks(source, this.firstVertex, firstSlot);
    this.isTrimmed = hasCutout || source.isMerged;
    if (this.settings.kinds === 0 || !source.hasLines) return;
    this.addEdges(source, kinds);
    const isAllThere =
      materialRoles.every((materialRole) => materialRole && !materialRole.material.userData.isHull) &&
      !this.isTrimmed &&
      determinant !== 0;
    if (isAllThere && smooth?.includes(1)) this.smoothParts.push({ source, edgeKinds, firstVertex: this.firstVertex });
  }

  addGuide({ lines, part, kind, clipping }: GuideSource): void {
    const { index, attributes, drawRange } = lines.geometry;
    if (!attributes.position) return;
    const positions = floatsOf(attributes.position, 3);
    const pointAt = (corner: number): Vector3 =>
      new Vector3().fromArray(positions, 3 * (index?.getX(corner) ?? corner)).applyMatrix4(lines.matrixWorld);
    const end = Math.min((index ?? attributes.position).count, drawRange.start + drawRange.count);
    for (let corner = drawRange.start; corner + 1 < end; corner += 2) {
      this.segments.addPairs(
        clipSegment(pointAt(corner), pointAt(corner + 1), clipping),
        1 << Kind[kind],
        part,
        Side.none,
        kind === 'wire' ? corner : -1,
      );
    }
    // Hatching is rounded apart from the cap that it lies on.
    this.surfaces.roundingPx[part] = MOST_ROUNDING * this.view.tolerancePx;
  }

  /** Marks the vertices that are behind any plane of any of the part's materials. */
  private markOutside(materialRoles: (MaterialRole | undefined)[], count: number): void {
    this.isOutside = withRoom(this.isOutside, count).fill(0, 0, count);
    this.isClipped = false;
    for (const plane of new Set(
      materialRoles.flatMap((materialRole) =>
        materialRole ? [...materialRole.clipping.any, ...materialRole.clipping.all] : [],
      ),
    )) {
      const points = this.surfaces.world.subarray(3 * this.firstVertex, 3 * (this.firstVertex + count));
      if (markBehind(plane, points, this.isOutside)) this.isClipped = true;
    }
  }

  private addTriangles(source: MeshSource): void {
    const { placement, materialRoles, materialOfTriangle, part } = source;
    const isCulled = hullCulling(source, this.view);
    const { triangles, shells } = placement.topology;
    const enclosing = enclosingShellsOf(placement.topology);
    const { facings, isOutside, firstVertex, firstShell, isClipped, isSolid } = this;
    const second = this.isMirrored ? 2 : 1;
    for (let triangle = 0; triangle < shells.length; triangle++) {
      const materialRole = materialRoles[materialOfTriangle ? materialOfTriangle[triangle] : 0];
      const a = triangles[3 * triangle];
      const b = triangles[3 * triangle + second];
      const c = triangles[3 * triangle + 3 - second];
      const shell = shells[triangle];
      if (!materialRole || isCulled?.(materialRole, triangle)) {
        facings[triangle] = ABSENT;
      } else if (isClipped && (isOutside[a] || isOutside[b] || isOutside[c])) {
        facings[triangle] = this.addClippedTriangle([a, b, c], materialRole, firstShell + shell, part, triangle);
      } else {
        const hidesBack = enclosing[shell] === 1 && isSolid;
        const slot = this.surfaces.count;
        facings[triangle] = this.addTriangle(
          firstVertex + a,
          firstVertex + b,
          firstVertex + c,
          materialRole.role,
          firstShell + shell,
          hidesBack,
          triangle,
        );
        if (this.surfaces.count > slot) this.slots[triangle] = slot;
      }
    }
  }

  private flattenWalls(topology: Topology, kinds: Uint8Array): void {
    // A closed mesh with no edges has no walls.
    if (![Edge.sharp, Edge.crease, Edge.border].some((kind) => kinds.includes(kind))) return;
    const { facings, slots, surfaces } = this;
    for (const triangle of edgeOnWalls(
      topology,
      kinds,
      facings,
      surfaces.screen.subarray(3 * this.firstVertex),
      this.view,
    )) {
      if (facings[triangle] !== ABSENT) facings[triangle] = EDGE_ON;
      if (slots[triangle] >= 0) surfaces.roles[slots[triangle]] = Role.none;
    }
  }

  /** Gives the way that it faces. */
  private addTriangle(
    a: number,
    b: number,
    c: number,
    role: number,
    shell: number,
    hidesBack: boolean,
    source: number,
  ): number {
    const { view } = this;
    const { screen } = this.surfaces;
    const ax = screen[3 * a];
    const ay = screen[3 * a + 1];
    const bx = screen[3 * b];
    const by = screen[3 * b + 1];
    const cx = screen[3 * c];
    const cy = screen[3 * c + 1];
    const area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
    if (area - area !== 0) return ABSENT;
    const extent = Math.abs(bx - ax) + Math.abs(by - ay) + Math.abs(cx - ax) + Math.abs(cy - ay);
    const isThin = Math.abs(area) <= 0.25 * view.tolerancePx * extent;
    const facing = isThin && this.isEdgeOn(a, b, c) ? EDGE_ON : area * view.frontSign > 0 ? FRONT : BACK;
    const isBehind = facing === BACK && hidesBack;
    if (!this.settings.hidden && isBehind) return facing;
    // The margin leaves something for the outline's test to find beside a line on the picture's edge.
    if ((ax < -1 && bx < -1 && cx < -1) || (ay < -1 && by < -1 && cy < -1)) return facing;
    const right = view.width + 1;
    const bottom = view.height + 1;
    if ((ax > right && bx > right && cx > right) || (ay > bottom && by > bottom && cy > bottom)) return facing;
    const isIdle = isBehind || facing === EDGE_ON || this.isHidden[source] === 1;
    this.surfaces.addTriangle(a, b, c, isIdle ? Role.none : role, shell, source);
    this.surfaces.isHidden[this.surfaces.count - 1] = this.isHidden[source];
    return facing;
  }

  private isEdgeOn(a: number, b: number, c: number): boolean {
    const { screen } = this.surfaces;
    const z = screen[3 * a + 2];
    const zScale = this.view.zScaleAt(z);
    const ux = screen[3 * b] - screen[3 * a];
    const uy = screen[3 * b + 1] - screen[3 * a + 1];
    const uz = (screen[3 * b + 2] - z) * zScale;
    const vx = screen[3 * c] - screen[3 * a];
    const vy = screen[3 * c + 1] - screen[3 * a + 1];
    const vz = (screen[3 * c + 2] - z) * zScale;
    return Math.abs(ux * vy - uy * vx) <= EDGE_ON_RAD * (Math.abs(uy * vz - uz * vy) + Math.abs(uz * vx - ux * vz));
  }

  private addClippedTriangle(
    vertices: number[],
    { clipping, role }: MaterialRole,
    shell: number,
    part: number,
    source: number,
  ): number {
    const { surfaces } = this;
    if (this.isCutAway(vertices, clipping)) return ABSENT;
    const { pieces, rims } = clipTriangle(
      vertices.map((vertex) => this.worldPoint(vertex)),
      clipping,
    );
    let facing = ABSENT;
    for (const piece of pieces) {
      const first = surfaces.addVertices(piece.length);
      for (const [k, point] of piece.entries()) point.toArray(surfaces.world, 3 * (first + k));
      this.view.project(surfaces.world, surfaces.screen, first, surfaces.vertexCount);
      for (let k = 2; k < piece.length; k++) {
        const pieceFacing = this.addTriangle(first, first + k - 1, first + k, role, shell, false, source);
        if (facing === ABSENT || facing === EDGE_ON) facing = pieceFacing;
      }
    }
    this.segments.addPairs(rims, BORDER, part, Side.both);
    return facing;
  }

  private isCutAway(vertices: number[], clipping: Clipping): boolean {
    const { world } = this.surfaces;
    return clipping.any.some((plane) =>
      vertices.every((vertex) => heightOver(plane, world, 3 * (this.firstVertex + vertex)) < 0),
    );
  }

  private addEdges(source: MeshSource, kinds: Uint8Array): void {
    const { triangles, twins, shells } = source.placement.topology;
    const enclosing = enclosingShellsOf(source.placement.topology);
    const { facings, isHidden } = this;
    const skipsBack = this.isSolid && !this.settings.hidden;
    const hasOneMaterial = !source.materialOfTriangle;
    for (let triangle = 0; triangle < shells.length; triangle++) {
      if (isHidden[triangle]) continue;
      const facing = facings[triangle];
      const isClosed = enclosing[shells[triangle]] === 1;
      const onlyFronts = isClosed && skipsBack;
      if (facing === ABSENT || (facing !== FRONT && onlyFronts)) continue;
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const twin = twins[edge];
        const otherFacing = twin < 0 ? ABSENT : facings[triangleOf(twin)];
        const runsOn = kinds[edge] === Edge.smooth && otherFacing === facing && hasOneMaterial;
        // Twins run the same way along one seam of a surface such as a Möbius strip, where like facings make a fold.
        if (runsOn && (isClosed || triangles[twin] !== triangles[edge])) continue;
        if (twin >= 0 && isHidden[triangleOf(twin)]) continue;
        const isLeftToTwin = twin < edge && otherFacing !== ABSENT && (otherFacing === FRONT || !onlyFronts);
        if (!isLeftToTwin) this.addEdge(source, edge, KIND_SET_OF_EDGE[kinds[edge]], facing, otherFacing);
      }
    }
  }

  private addEdge(source: MeshSource, edge: number, ownKinds: number, facing: number, twinFacing: number): void {
    const { placement, materialRoles, materialOfTriangle, part } = source;
    const { triangles, twins } = placement.topology;
    const { firstVertex, isOutside, segments } = this;
    const twin = twins[edge];
    const materialRole = materialRoles[materialOfTriangle ? materialOfTriangle[triangleOf(edge)] : 0] as MaterialRole;
    const isPaired = twinFacing !== ABSENT;
    // Unlike a bare minus, this never gives -0, which is no small integer.
    const turned = 0 - twinFacing;
    const otherFacing = isPaired && triangles[twin] === triangles[edge] ? turned : twinFacing;
    const unpairedKinds = twin < 0 ? UNPAIRED : BORDER;
    let kindSet = ownKinds | (!isPaired ? unpairedKinds : otherFacing === facing ? 0 : SILHOUETTE);
    if (
      materialOfTriangle &&
      isPaired &&
      materialRoles[materialOfTriangle[triangleOf(twin)]]?.material !== materialRole.material
    )
      kindSet |= 1 << Kind.material;
    if (kindSet === 0) return;
    if (source.hasHighlights && ownKinds & SHARP && otherFacing === facing && this.isRidge(triangles, edge, twin))
      kindSet = 1 << Kind.highlight;
    // A triangle with this facing lies to the left of its own half-edges.
    const leftFacing = this.view.frontSign * (this.isMirrored ? -1 : 1);
    const left = facing === leftFacing || otherFacing === -leftFacing ? Side.none : Side.left;
    const right = facing === -leftFacing || otherFacing === leftFacing ? Side.none : Side.right;
    if (left | right) this.markSides(this.surfaces.rims, edge, twin);
    // A valley has its solid on both sides, and so is no part of a contour.
    if (this.isSmall && !this.isRidge(triangles, edge, twin)) return;
    if (ownKinds & (SHARP | BORDER) & this.settings.kinds) this.markSides(this.surfaces.lined, edge, twin);
    const a = triangles[edge];
    const b = triangles[nextCorner(edge)];
    const trimmed = this.isTrimmed && this.trimmer.trimEdge(source, firstVertex, edge, (ownKinds & SHARP) !== 0);
    if (trimmed) {
      const pairs = trimmed.flatMap(([from, to]) => clipSegment(from, to, materialRole.clipping));
      segments.addPairs(pairs, kindSet, part, left | right, edge);
    } else if (isOutside[a] || isOutside[b]) {
      segments.addPairs(
        clipSegment(this.worldPoint(a), this.worldPoint(b), materialRole.clipping),
        kindSet,
        part,
        left | right,
      );
    } else {
      segments.add(
        this.surfaces.screen,
        3 * (firstVertex + a),
        3 * (firstVertex + b),
        kindSet,
        part,
        left | right,
        edge,
      );
    }
  }

  /** Whether the far corner of the twin's triangle lies behind the plane of the half-edge's own, as the eye sees them. */
  private isRidge(triangles: Uint32Array, edge: number, twin: number): boolean {
    const { screen } = this.surfaces;
    const [a, b, c, far] = CORNERS;
    a.fromArray(screen, 3 * (this.firstVertex + triangles[edge]));
    b.fromArray(screen, 3 * (this.firstVertex + triangles[nextCorner(edge)]));
    c.fromArray(screen, 3 * (this.firstVertex + triangles[previousCorner(edge)]));
    far.fromArray(screen, 3 * (this.firstVertex + triangles[previousCorner(twin)]));
    const normal = b.sub(a).cross(c.sub(a));
    return normal.dot(far.sub(a)) * normal.z > 0;
  }

  private markSides(marks: Uint8Array, edge: number, twin: number): void {
    const slot = this.slots[triangleOf(edge)];
    if (slot >= 0) marks[slot] |= 1 << (this.isMirrored ? 2 - (edge % 3) : edge % 3);
    if (twin >= 0) this.markSides(marks, twin, -1);
  }

  private worldPoint(vertex: number): Vector3 {
    return new Vector3().fromArray(this.surfaces.world, 3 * (this.firstVertex + vertex));
  }
}

/** Tells whether any point is behind the plane. */
function markBehind(plane: Plane, points: Float64Array, marks: Uint8Array): boolean {
  let isAnyBehind = false;
  for (let at = 0; at < points.length; at += 3) {
    if (!(heightOver(plane, points, at) < 0)) continue;
    marks[at / 3] = 1;
    isAnyBehind = true;
  }
  return isAnyBehind;
}
