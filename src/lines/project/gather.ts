import type { BufferGeometry, Camera, LineSegments, LOD, Material, Mesh, Object3D, Plane } from 'three';
import { CAD_FACE } from '../../mesh/attributes.js';
import { type Clipping, clippingOf } from '../../mesh/cut/clipping.js';
import { addTo } from '../../mesh/grouped.js';
import { isReshaped, kindUnderEffect } from '../../mesh/materials/surface-kind.js';
import { isUnlined } from '../../mesh/materials/unlined.js';
import { type Placement, placementsOf } from '../../mesh/placements.js';
import { stitch } from '../../mesh/repair/stitch.js';
import { type Topology, topologyOf } from '../../mesh/topology/topology.js';
import { type InkOptions, inkOptionsOf } from '../../spec/part.js';
import { type Cutout, cutoutOf } from '../cutouts/cutout.js';
import { partIdsOf } from '../part-ids.js';
import type { Steps } from '../steps.js';
import type { DrawingOptions, DrawnPart } from '../types.js';
import { View } from '../view.js';
import { Role } from './projected-triangles.js';

/** Each piece is tried against each other, so more than this many are left apart. */
const MOST_PIECES = 32;

/** How one material's triangles take part. */
export interface MaterialRole {
  material: Material;
  role: number;
  cutout?: Cutout;
  clipping: Clipping;
}

export interface MeshSource {
  part: number;
  geometry: BufferGeometry;
  placement: Placement;
  /** For each of the mesh's materials; unset for one that is not drawn. */
  materialRoles: (MaterialRole | undefined)[];
  /** For each triangle, an index into `materialRoles`, or -1. Unset when there is one material. */
  materialOfTriangle?: Int32Array;
  /** Set when the part has one of its own. */
  creaseAngleDeg?: number;
  isMerged: boolean;
  hasHighlights: boolean;
  hasLines: boolean;
}

export function materialRoleAt(
  { materialRoles, materialOfTriangle }: MeshSource,
  triangle: number,
): MaterialRole | undefined {
  return materialRoles[materialOfTriangle ? materialOfTriangle[triangle] : 0];
}

export const isOpaque = (materialRole: MaterialRole | undefined): boolean =>
  materialRole?.role === Role.hides && !materialRole.cutout && !materialRole.material.userData.isHull;

export interface GuideSource {
  part: number;
  lines: LineSegments;
  kind: NonNullable<InkOptions['guide']>;
  clipping: Clipping;
}

export interface Sources {
  view: View;
  parts: DrawnPart[];
  meshes: MeshSource[];
  guides: GuideSource[];
}

/** Finds what the camera is to draw, once the matrices are up to date as a renderer would have them. */
export function* gatherSources(scene: Object3D, camera: Camera, options: DrawingOptions): Steps<Sources> {
  if (scene.matrixWorldAutoUpdate) scene.updateMatrixWorld();
  if (camera.parent === null && camera.matrixWorldAutoUpdate) camera.updateMatrixWorld();
  const view = new View(camera, options.width, options.height);
  const planes = [...view.depthPlanes, ...(options.clippingPlanes ?? [])];
  const sources: Sources = { view, parts: [], meshes: [], guides: [] };
  const ids = partIdsOf(scene);
  const shown: Object3D[] = [];
  scene.traverseVisible((object) => {
    if ((object as LOD).isLOD && (object as LOD).autoUpdate) (object as LOD).update(camera);
    if (object.layers.test(camera.layers)) shown.push(object);
  });
  const nonWatertight = new Map<unknown, MeshSource[]>();
  for (const [done, object] of shown.entries()) {
    const ink = inkOptionsOf(object);
    if (!ink || ink.distortion) continue;
    const identity = { name: object.name, id: ids.get(object) as string };
    if ((object as LineSegments).isLineSegments && ink.guide && ink.lines !== false) {
      const lines = object as LineSegments;
      const clipping = clippingOf([lines.material].flat()[0], planes);
      sources.guides.push({ part: sources.parts.push(identity) - 1, lines, kind: ink.guide, clipping });
    }
    if (!(object as Mesh).isMesh) continue;
    const mesh = object as Mesh;
    const materialRoles = [mesh.material]
      .flat()
      .map((material) => materialRoleOf(material, mesh.geometry, ink, planes, options));
    if (!materialRoles.some(Boolean)) continue;
    const creaseAngle = ink.parameters?.creaseAngle;
    const creaseAngleDeg = typeof creaseAngle === 'number' ? creaseAngle : undefined;
    const byTopology = new Map<Topology, Int32Array>();
    for (const placement of placementsOf(mesh)) {
      const { instance, topology } = placement;
      if (Array.isArray(mesh.material) && !byTopology.has(topology)) byTopology.set(topology, groupsOf(mesh, topology));
      const part = sources.parts.push(instance === undefined ? identity : { ...identity, instance }) - 1;
      const source = {
        part,
        geometry: mesh.geometry,
        placement,
        materialRoles,
        materialOfTriangle: byTopology.get(topology),
        creaseAngleDeg,
        hasLines: ink.lines !== false,
        // A part with a style of its own has no pen for them.
        hasHighlights: Boolean(options.highlights) && !ink.style && ink.parameters?.highlightWidth !== 0,
        // Joints are found on the solids at rest.
        isMerged: Boolean(ink.merge) && placement.positions === topology.positions && !('isBatchedMesh' in mesh),
      };
      sources.meshes.push(source);
      const isPlain =
        instance === undefined &&
        placement.positions === topology.positions &&
        !source.materialOfTriangle &&
        !materialRoles[0]?.cutout;
      if (isPlain && topology.isNonWatertight && !mesh.geometry.attributes[CAD_FACE]) {
        addTo(nonWatertight, mesh.material, source);
      }
    }
    yield (done + 1) / shown.length;
  }
  const absorbed = new Set([...nonWatertight.values()].flatMap(stitchSources));
  sources.meshes = sources.meshes.filter((source) => !absorbed.has(source));
  return sources;
}

/** Gives the largest of each set of pieces the surface of the whole set, and lists the others. */
function stitchSources(sources: MeshSource[]): MeshSource[] {
  if (sources.length < 2 || sources.length > MOST_PIECES) return [];
  sources.sort((a, b) => b.placement.topology.shells.length - a.placement.topology.shells.length);
  return stitch(sources.map(({ geometry, placement }) => ({ geometry, ...placement }))).flatMap(
    ({ pieces, geometry }) => {
      const [largest, ...others] = pieces.map((piece) => sources[piece]);
      const topology = topologyOf(geometry);
      largest.geometry = geometry;
      largest.placement = { ...largest.placement, topology, positions: topology.positions };
      return others;
    },
  );
}

function materialRoleOf(
  material: Material,
  geometry: BufferGeometry,
  ink: InkOptions,
  planes: readonly Plane[],
  options: DrawingOptions,
): MaterialRole | undefined {
  const own = kindUnderEffect(material, ink);
  if (own === 'unseen' || own === 'custom' || isUnlined(material)) return undefined;
  const kind = ink.ghost ? 'glass' : own;
  // A part's own vertex shader may move it, which only the pixel back end can follow.
  if (options.cutouts === 'skip' && (kind === 'cutout' || ink.material || isReshaped(material))) return undefined;
  const cutout = kind === 'cutout' && options.cutouts !== 'solid' ? cutoutOf(material, geometry) : undefined;
  return {
    material,
    cutout,
    role: kind === 'glass' ? Role.seeThrough : Role.hides,
    clipping: clippingOf(material, planes),
  };
}

function groupsOf({ geometry }: Mesh, { sourceTriangles }: Topology): Int32Array {
  const bySource = new Int32Array(Math.ceil(((geometry.index ?? geometry.attributes.position)?.count ?? 0) / 3)).fill(
    -1,
  );
  for (const { start, count, materialIndex = 0 } of geometry.groups) {
    bySource.fill(materialIndex, start / 3, (start + count) / 3);
  }
  const byTriangle = new Int32Array(sourceTriangles.length);
  for (let triangle = 0; triangle < byTriangle.length; triangle++)
    byTriangle[triangle] = bySource[sourceTriangles[triangle]];
  return byTriangle;
}
