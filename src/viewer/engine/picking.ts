import {
  DoubleSide,
  type Material,
  type Mesh,
  MeshBasicMaterial,
  NoBlending,
  Raycaster,
  type Scene,
  Vector2,
  type WebGLRenderer,
} from 'three';
import { materialsOf } from '../../io/objects/materials.js';
import type { StageCamera } from '../../stage/types.js';
import type { PickedPart } from '../protocol.js';
import type { ShownPart } from './exhibit.js';

const TINT = '#1f5bff';
const MARK_LAYER = 31;

const tint = (opacity: number, depthTest: boolean): Material =>
  new MeshBasicMaterial({
    ...{ color: TINT, opacity, transparent: true, premultipliedAlpha: true, blending: NoBlending },
    ...{ side: DoubleSide, forceSinglePass: true, depthTest },
  });
const [HIDDEN, SEEN] = [tint(0.45, false), tint(1, true)];
const COVER = new MeshBasicMaterial({ colorWrite: false, side: DoubleSide });

const isSeeThrough = (mesh: Mesh): boolean =>
  Boolean(mesh.userData.ink?.ghost) ||
  materialsOf(mesh).every(({ transparent, opacity }) => transparent && opacity < 1);

const shownMeshesOf = (parts: ShownPart[]): Mesh[] => [
  ...new Set(parts.flatMap(({ meshes }) => meshes.filter(({ visible }) => visible))),
];

/** The nearest part at a spot of the picture, given from 0 to 1. What is seen through glass comes before the glass. */
export function partAt(parts: ShownPart[], camera: StageCamera, x: number, y: number): PickedPart | undefined {
  const raycaster = new Raycaster();
  raycaster.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), camera);
  const hits = raycaster.intersectObjects<Mesh>(shownMeshesOf(parts), false);
  const hit = hits.find(({ object }) => !isSeeThrough(object)) ?? hits[0];
  const part =
    hit &&
    parts.find(
      ({ meshes, instance }) => meshes.includes(hit.object) && (instance ?? hit.instanceId) === hit.instanceId,
    );
  return part && { ...part.info, point: hit.point.toArray() };
}

/** Fills the marked parts on a clear canvas, faintly where they are hidden. It tells whether there are any. */
export function drawMarks(
  webgl: WebGLRenderer,
  objects: Scene,
  camera: StageCamera,
  parts: ShownPart[],
  selectors: string[],
): boolean {
  const wanted = new Set(selectors);
  const marked = shownMeshesOf(parts.filter(({ info }) => wanted.has(info.selector) || wanted.has(info.name)));
  if (marked.length === 0) return false;
  const own = camera.clone();
  own.layers.set(MARK_LAYER);
  const draw = (meshes: Mesh[], material: Material): void => {
    for (const mesh of meshes) mesh.layers.enable(MARK_LAYER);
    objects.overrideMaterial = material;
    webgl.render(objects, own);
    for (const mesh of meshes) mesh.layers.disable(MARK_LAYER);
  };
  try {
    draw(marked, HIDDEN);
    webgl.autoClear = false;
    const isMarked = new Set(marked);
    draw(
      shownMeshesOf(parts).filter((mesh) => !isMarked.has(mesh) && !isSeeThrough(mesh)),
      COVER,
    );
    draw(marked, SEEN);
  } finally {
    objects.overrideMaterial = null;
    webgl.autoClear = true;
  }
  return true;
}
