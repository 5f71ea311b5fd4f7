import {
  DoubleSide,
  type Material,
  type Mesh,
  MeshBasicMaterial,
  NoBlending,
  type Plane,
  Raycaster,
  Vector2,
  type WebGLRenderer,
} from 'three';
import { materialsOf } from '../../io/objects/materials.js';
import { grouped } from '../../mesh/grouped.js';
import type { Marked, PickedPart } from '../protocol.js';
import type { Exhibit, ShownPart } from './exhibit.js';
import type { PictureInputs } from './painting.js';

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

const isCut = ({ userData }: Mesh, section: Plane[]): boolean => section.length > 0 && userData.ink?.section !== false;

const shownMeshesOf = (parts: ShownPart[]): Mesh[] => [
  ...new Set(parts.flatMap(({ meshes }) => meshes.filter(({ visible }) => visible))),
];

/** The nearest part at a spot of the picture, given from 0 to 1. What is seen through glass comes before the glass. */
export function partAt(
  parts: ShownPart[],
  { camera, section }: PictureInputs,
  x: number,
  y: number,
): PickedPart | undefined {
  const raycaster = new Raycaster();
  raycaster.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), camera);
  const hits = shownMeshesOf(parts)
    .flatMap((mesh) => {
      if (!isCut(mesh, section)) return raycaster.intersectObject<Mesh>(mesh, false);
      // A ray that enters a cap meets its solid from behind.
      const { material } = mesh;
      mesh.material = COVER;
      const own = raycaster.intersectObject<Mesh>(mesh, false);
      mesh.material = material;
      return own.filter(({ point }) => section.some((plane) => plane.distanceToPoint(point) >= 0));
    })
    .sort((a, b) => a.distance - b.distance);
  const hit = hits.find(({ object }) => !isSeeThrough(object)) ?? hits[0];
  const part =
    hit &&
    parts.find(
      ({ meshes, instance }) => meshes.includes(hit.object) && (instance ?? hit.instanceId) === hit.instanceId,
    );
  return part && { ...part.info, point: hit.point.toArray() };
}

/** Fills the marked parts on a clear canvas. It tells whether there are any. */
export function drawMarks(
  webgl: WebGLRenderer,
  { objects, camera, section }: PictureInputs,
  { parts, partsNamed }: Exhibit,
  { pointed, sought }: Marked,
): boolean {
  const found = sought.flatMap((pattern) => partsNamed(pattern));
  const marked = shownMeshesOf([...found, ...parts.filter(({ info }) => pointed.includes(info.selector))]);
  if (marked.length === 0) return false;
  const own = camera.clone();
  own.layers.set(MARK_LAYER);
  const draw = (meshes: Mesh[], material: Material): void => {
    // The back faces of a cut solid fill its cap.
    for (const [cuts, some] of grouped(meshes, (mesh) => isCut(mesh, section))) {
      objects.overrideMaterial = Object.assign(material, {
        clippingPlanes: cuts ? section : [],
        clipIntersection: true,
      });
      for (const mesh of some) mesh.layers.enable(MARK_LAYER);
      webgl.render(objects, own);
      for (const mesh of some) mesh.layers.disable(MARK_LAYER);
    }
  };
  const { autoClear, localClippingEnabled } = webgl;
  try {
    webgl.clear();
    Object.assign(webgl, { autoClear: false, localClippingEnabled: true });
    draw(shownMeshesOf(found), HIDDEN);
    const isMarked = new Set(marked);
    draw(
      shownMeshesOf(parts).filter((mesh) => !isMarked.has(mesh) && !isSeeThrough(mesh)),
      COVER,
    );
    draw(marked, SEEN);
  } finally {
    objects.overrideMaterial = null;
    Object.assign(webgl, { autoClear, localClippingEnabled });
  }
  return true;
}
