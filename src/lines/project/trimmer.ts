import { Triangle, Vector3 } from 'three';
import { clipSegment } from '../../mesh/cut/clipping.js';
import { JUNCTION, junctionsOf, nextCorner, triangleOf } from '../../mesh/topology/half-edges.js';
import type { Topology } from '../../mesh/topology/topology.js';
import { once } from '../../spec/once.js';
import { MaskedTriangle } from '../cutouts/cutout.js';
import { BORDER, Kind } from '../kinds.js';
import { Spans } from '../spans.js';
import { type MeshSource, materialRoleAt } from './gather.js';
import { Joints } from './joints.js';
import type { ProjectedTriangles } from './projected-triangles.js';
import { type Segments, Side } from './segments.js';

/** Faces that bend by less than 3 degrees are flush without the help of another part. */
const LEAST_FOLD_COS = 0.9986;

/** Takes out of lines what is not there: the clear parts of cut-outs, and the joints of merged parts. */
export class Trimmer {
  private readonly joints?: Joints;
  private readonly merged: Set<number>;
  private readonly gaps = new Spans();
  private readonly fansOf = once(({ triangles, twins }: Topology) => {
    const fans = [...junctionsOf(triangles, twins)];
    return new Map(fans.flatMap((edges) => edges.map((edge) => [edge, edges])));
  });

  constructor(
    meshes: readonly MeshSource[],
    private readonly surfaces: ProjectedTriangles,
    private readonly segments: Segments,
  ) {
    const merged = meshes.filter(({ isMerged }) => isMerged);
    this.merged = new Set(merged.map(({ part }) => part));
    if (merged.length > 0) this.joints = new Joints(merged);
  }

  /** Gives their masks to a part's triangles from `first` on, and adds the masks' edges. */
  addMasks(source: MeshSource, firstVertex: number, first: number): void {
    const { surfaces } = this;
    let [masked, latest]: [MaskedTriangle | undefined, number] = [undefined, -1];
    for (let slot = first; slot < surfaces.count; slot++) {
      const triangle = surfaces.sources[slot];
      // A clipped triangle comes as several.
      if (triangle !== latest) {
        latest = triangle;
        masked = this.maskedAt(source, firstVertex, triangle);
        const clipping = materialRoleAt(source, triangle)?.clipping;
        for (const [from, to] of masked?.rims() ?? []) {
          if (clipping) this.segments.addPairs(clipSegment(from, to, clipping), BORDER, source.part, Side.both);
        }
      }
      if (masked) surfaces.masked.set(slot, { masked, uvs: this.cornersOf(slot).map(masked.uvAt, masked) });
    }
  }

  /** What is left of a half-edge, or nothing when it is whole. */
  trimEdge(source: MeshSource, firstVertex: number, edge: number, isSharp: boolean): Vector3[][] | undefined {
    const { topology } = source.placement;
    const twin = topology.twins[edge];
    const [from, to] = [edge, nextCorner(edge)].map((corner) => this.pointAt(firstVertex + topology.triangles[corner]));
    this.gaps.reset(0);
    if (this.joints && source.isMerged) {
      const edges = twin === JUNCTION ? (this.fansOf(topology).get(edge) ?? []) : twin < 0 ? [edge] : [edge, twin];
      const normals = edges.map((own) => normalOf(this.sourceCornersOf(source, firstVertex, triangleOf(own))));
      const isFold = isSharp && (twin < 0 || normals[0].dot(normals[1]) < LEAST_FOLD_COS);
      this.joints.findGaps(from, to, normals, isFold, this.gaps);
    }
    const isSolidBeside = twin >= 0 && !materialRoleAt(source, triangleOf(twin))?.cutout;
    if (!isSolidBeside) this.maskedAt(source, firstVertex, triangleOf(edge))?.findGaps(from, to, this.gaps);
    return this.gaps.count > 0 ? this.leftOf(from, to) : undefined;
  }

  /** Adds what is left of the line in which two triangles cross, for the part of the first. */
  addIntersection(ends: Float64Array, first: number, second: number): void {
    const { surfaces, segments, gaps, joints } = this;
    const part = surfaces.partOfShell[surfaces.shells[first]];
    if (!joints && surfaces.masked.size === 0)
      return void segments.addInWorld(ends, 1 << Kind.intersection, part, Side.none);
    const [from, to] = [0, 3].map((at) => new Vector3().fromArray(ends, at));
    gaps.reset(0);
    if (this.merged.has(part) && this.merged.has(surfaces.partOfShell[surfaces.shells[second]])) {
      const normals = [first, second].map((slot) => normalOf(this.cornersOf(slot)));
      joints?.findGaps(from, to, normals, true, gaps);
    }
    for (const slot of [first, second]) surfaces.masked.get(slot)?.masked.findGaps(from, to, gaps);
    segments.addPairs(this.leftOf(from, to), 1 << Kind.intersection, part, Side.none);
  }

  private leftOf(from: Vector3, to: Vector3): Vector3[][] {
    const left: Vector3[][] = [];
    for (let run = 0; run <= 2 * this.gaps.count; run += 2) {
      const shares = [this.gaps.cut(run), this.gaps.cut(run + 1)];
      if (shares[1] > shares[0]) left.push(shares.map((share) => from.clone().lerp(to, share)));
    }
    return left;
  }

  private maskedAt(source: MeshSource, firstVertex: number, triangle: number): MaskedTriangle | undefined {
    const cutout = materialRoleAt(source, triangle)?.cutout;
    if (!cutout) return undefined;
    const vertices = [...source.placement.topology.sourceCorners.subarray(3 * triangle, 3 * triangle + 3)];
    const corners = this.sourceCornersOf(source, firstVertex, triangle);
    return new MaskedTriangle(cutout, corners, source.geometry.attributes[cutout.uvName], vertices);
  }

  private sourceCornersOf({ placement }: MeshSource, firstVertex: number, triangle: number): Vector3[] {
    return [0, 1, 2].map((k) => this.pointAt(firstVertex + placement.topology.triangles[3 * triangle + k]));
  }

  private cornersOf(slot: number): Vector3[] {
    return [0, 1, 2].map((k) => this.pointAt(this.surfaces.triangles[3 * slot + k]));
  }

  private pointAt(vertex: number): Vector3 {
    return new Vector3().fromArray(this.surfaces.world, 3 * vertex);
  }
}

const normalOf = ([a, b, c]: Vector3[]): Vector3 => Triangle.getNormal(a, b, c, new Vector3());
