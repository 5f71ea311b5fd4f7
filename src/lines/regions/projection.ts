import { type Camera, type Object3D, Triangle, Vector3 } from 'three';
import { type Settings, settingsOf } from '../options.js';
import { withoutCopies } from '../project/copies.js';
import { gatherSources, type MaterialRole, type MeshSource, materialRoleAt } from '../project/gather.js';
import { ProjectedTriangles } from '../project/projected-triangles.js';
import { Projector } from '../project/projector.js';
import { Segments } from '../project/segments.js';
import { Trimmer } from '../project/trimmer.js';
import { placeVertices } from '../project/vertices.js';
import { type Steps, within } from '../steps.js';
import type { DrawingOptions, DrawnPart } from '../types.js';
import type { View } from '../view.js';
import { hasSides } from './sides.js';

/** A scene's triangles as one camera sees them: the same that hide its lines. */
export class Projection {
  constructor(
    readonly view: View,
    readonly camera: Camera,
    readonly settings: Settings,
    readonly parts: DrawnPart[],
    /** By part. */
    readonly meshes: MeshSource[],
    /** By part, the first of its vertices among those of `surfaces`. */
    private readonly firstVertices: number[],
    readonly surfaces: ProjectedTriangles,
  ) {}

  meshOf(triangle: number): MeshSource {
    return this.meshes[this.surfaces.partOfShell[this.surfaces.shells[triangle]]];
  }

  materialRoleOf(triangle: number): MaterialRole {
    return materialRoleAt(this.meshOf(triangle), this.surfaces.sources[triangle]) as MaterialRole;
  }

  /** Whether a plane has cut it out of its mesh's triangle, so that its corners are its own. */
  isClipped(triangle: number): boolean {
    const { part, placement } = this.meshOf(triangle);
    return this.surfaces.triangles[3 * triangle] >= this.firstVertices[part] + placement.positions.length / 3;
  }

  /** The corner of its mesh's topology that a corner of an unclipped triangle is. A mirrored part's run the other way. */
  sourceCornerOf(triangle: number, corner: number): number {
    const { part, placement } = this.meshOf(triangle);
    const vertex = this.surfaces.triangles[3 * triangle + corner] - this.firstVertices[part];
    const first = 3 * this.surfaces.sources[triangle];
    return placement.topology.triangles[first + corner] === vertex ? first + corner : first + 3 - corner;
  }

  /** In the world. */
  cornersOf(triangle: number): Vector3[] {
    const { world, triangles } = this.surfaces;
    return [0, 1, 2].map((corner) => new Vector3().fromArray(world, 3 * triangles[3 * triangle + corner]));
  }

  /** Undoes `View.project`. */
  worldAt(x: number, y: number, z: number): Vector3 {
    const { view, camera } = this;
    const p = camera.projectionMatrix.elements;
    const depth = view.depthAt(z);
    const scale = view.isPerspective ? depth : 1;
    const across = (((2 * x) / view.width - 1) * scale + p[8] * depth - p[12]) / p[0];
    const upward = ((1 - (2 * y) / view.height) * scale + p[9] * depth - p[13]) / p[5];
    return new Vector3(across, upward, -depth).applyMatrix4(camera.matrixWorld);
  }

  /** An attribute of three components, at each corner of a triangle. */
  read(triangle: number, values: Float32Array, results: Vector3[]): void {
    const { part, placement } = this.meshOf(triangle);
    const { sourceCorners, triangles } = placement.topology;
    const first = 3 * this.surfaces.sources[triangle];
    const second = this.sourceCornerOf(triangle, 1);
    results[0].fromArray(values, 3 * sourceCorners[first]);
    results[1].fromArray(values, 3 * sourceCorners[second]);
    results[2].fromArray(values, 3 * sourceCorners[2 * first + 3 - second]);
    if (!this.isClipped(triangle)) return;
    const pointAt = (vertex: number): Vector3 => new Vector3().fromArray(this.surfaces.world, 3 * vertex);
    const [a, b, c] = [first, second, 2 * first + 3 - second].map((own) =>
      pointAt(this.firstVertices[part] + triangles[own]),
    );
    const [atA, atB, atC] = results.map((value) => value.clone());
    for (const [corner, result] of results.entries()) {
      Triangle.getInterpolation(
        pointAt(this.surfaces.triangles[3 * triangle + corner]),
        a,
        b,
        c,
        atA,
        atB,
        atC,
        result,
      );
    }
  }
}

export function* project(scene: Object3D, camera: Camera, given: DrawingOptions): Steps<Projection> {
  const options = { ...given, kinds: [], hidden: false };
  const settings = settingsOf(options);
  const { view, parts, meshes: all } = yield* within(0, 0.5, gatherSources(scene, camera, options));
  const originals = new Set(withoutCopies(all, view));
  const sources = all.filter((mesh) => originals.has(mesh) || hasSides(mesh));
  const vertices = sources.reduce((sum, { placement }) => sum + placement.positions.length / 3, 0);
  const triangles = sources.reduce((sum, { placement }) => sum + placement.topology.shells.length, 0);
  const surfaces = new ProjectedTriangles(vertices, triangles);
  const segments = new Segments(view, 1024);
  const projector = new Projector(view, surfaces, segments, new Trimmer([], surfaces, segments), settings);
  const meshes: MeshSource[] = [];
  const firstVertices: number[] = [];
  for (const [done, source] of sources.entries()) {
    meshes[source.part] = source;
    firstVertices[source.part] = placeVertices(source, view, surfaces);
    projector.addMesh(source, firstVertices[source.part]);
    segments.count = 0;
    yield 0.5 + (0.5 * (done + 1)) / sources.length;
  }
  return new Projection(view, camera, settings, parts, meshes, firstVertices, surfaces);
}
