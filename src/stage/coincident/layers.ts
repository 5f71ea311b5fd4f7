import { type Box3, type BufferGeometry, type Material, type Mesh, Vector3 } from 'three';
import { materialsOf } from '../../io/objects/materials.js';
import { once } from '../../spec/once.js';
import { nodeMeets, treeOf } from '../box-search.js';
import type { Part } from '../instances.js';
import { isDeformed } from '../support-function.js';
import { Submesh } from './submesh.js';

/** For each layer. The first is in pixels of slope, for a rasteriser that snaps vertices to a sixteenth of a pixel. */
const OFFSET_FACTOR = -0.2;
const OFFSET_UNITS = -64;
/** A fifth would have the offset of a decal, which gets no lines. */
const MOST_LAYERS = 4;
/** Bounds the work in a pile: how many of the boxes that meet one are looked at. */
const MOST_NEIGHBOURS = 48;
/** Surfaces this near, as a share of the larger's size, coincide. */
const FLUSH = 2e-6;

/** The triangles of one part that have one material. */
interface Patch {
  mesh: Mesh;
  materialIndex: number;
  submesh: Submesh;
  box: Box3;
  area: number;
  layer: number;
}

/**
 * Of coincident surfaces, such as an inlay or a decal and its plate, the smaller shows. Each gets a polygon offset one
 * layer above the larger ones that it lies on; all other materials stay as they are.
 */
export function layerCoincident(parts: readonly Part[]): void {
  const meshes = parts
    .map(({ object }) => object)
    .filter((mesh) => mesh.visible && !('isInstancedMesh' in mesh) && !isDeformed(mesh));
  if (meshes.length < 2 && !Array.isArray(meshes[0]?.material)) return;
  const submeshesOf = once((geometry: BufferGeometry) =>
    once((materialIndex?: number) => new Submesh(geometry, materialIndex)),
  );
  const patches = meshes
    .flatMap((mesh) =>
      materialsOf(mesh).map((_, materialIndex): Patch => {
        const submesh = submeshesOf(mesh.geometry)(Array.isArray(mesh.material) ? materialIndex : undefined);
        const box = submesh.box.clone().applyMatrix4(mesh.matrix);
        return {
          mesh,
          materialIndex,
          submesh,
          box,
          area: submesh.area * Math.abs(mesh.matrix.determinant()) ** (2 / 3),
          layer: 0,
        };
      }),
    )
    // The sides of a two-sided sheet have their offsets already.
    .filter(({ area, mesh, materialIndex }) => area > 0 && !materialsOf(mesh)[materialIndex].polygonOffset)
    // Of equals the first shows, as its lines do.
    .reverse()
    .sort((a, b) => b.area - a.area);
  const origin = patches[0]?.box.getCenter(new Vector3()).negate();
  const margins = patches.map(({ box }) => FLUSH * box.getSize(new Vector3()).length());
  const boxes = patches.map(({ box }, k) => box.clone().translate(origin).expandByScalar(margins[k]));
  const tree = treeOf(boxes);
  const raised = once((layer: number) =>
    once((material: Material) =>
      Object.assign(material.clone(), {
        polygonOffset: true,
        polygonOffsetFactor: layer * OFFSET_FACTOR,
        polygonOffsetUnits: layer * OFFSET_UNITS,
      }),
    ),
  );
  for (const [place, patch] of patches.entries()) {
    const larger: number[] = [];
    const meets = (nodes: Float32Array, at: number): boolean =>
      larger.length < MOST_NEIGHBOURS && nodeMeets(nodes, at, boxes[place]);
    tree.search(0, meets, (other) => other < place && boxes[other].intersectsBox(boxes[place]) && larger.push(other));
    const { mesh, materialIndex } = patch;
    for (const other of larger) {
      const under = patches[other];
      if (under.layer < patch.layer || patch.layer === MOST_LAYERS) continue;
      const underFromOwn = under.mesh.matrix.clone().invert().multiply(mesh.matrix);
      if (patch.submesh.liesOn(under.submesh, underFromOwn, FLUSH))
        patch.layer = Math.min(MOST_LAYERS, under.layer + 1);
    }
    if (patch.layer === 0) continue;
    const raise = raised(patch.layer);
    mesh.material = Array.isArray(mesh.material)
      ? mesh.material.with(materialIndex, raise(mesh.material[materialIndex]))
      : raise(mesh.material);
  }
}
