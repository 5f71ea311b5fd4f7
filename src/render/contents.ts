import type { Light, LineSegments, Material, Mesh, Object3D, Scene, WebGLRenderer } from 'three';
import { isReshaped } from '../mesh/materials/surface-kind.js';
import { isUnlined } from '../mesh/materials/unlined.js';
import { type InkOptions, inkOptionsOf } from '../spec/part.js';
import type { Looks } from './looks.js';
import { drawnKind } from './order/drawn-kind.js';
import type { Guide } from './passes/edges/inked-strokes.js';
import type { DrawnMesh, Look, SurfaceMaterial, UnseenMeshes } from './passes/frame.js';
import type { Drawable, FlatDraw } from './passes/geometry/flat-scene.js';
import { isMask } from './passes/geometry/unstyled.js';
import type { SceneWalk } from './scene-walk.js';

/** What the camera can see of a scene, sorted by who draws it. */
export interface Contents {
  meshes: Mesh[];
  surfaces: DrawnMesh[];
  unseen: UnseenMeshes;
  guides: Guide[];
  lights: Light[];
  /** What three must draw itself. */
  others: FlatDraw[];
}

export function contentsOf(
  walk: SceneWalk,
  { overrideMaterial }: Scene,
  looks: Looks,
  renderer: WebGLRenderer,
): Contents {
  const worn = (own?: Material): Material | undefined =>
    !own?.visible ? undefined : (own.allowOverride && overrideMaterial) || own;
  const wornBy = ({ material }: Drawable): (Material | undefined)[] =>
    Array.isArray(material) ? material.map(worn) : [worn(material)];
  const materialOf = surfaceMaterials(looks, renderer);
  const describe = (mesh: Mesh, part: number, options: InkOptions): DrawnMesh => {
    const look = looks.lookOf(options, mesh);
    const materials = wornBy(mesh).map((source) => source && materialOf(source, mesh, look, options));
    return { mesh, part, look, options, materials };
  };
  const { meshes, culled, spheres, parts, hasCulledCasters: hasMarkedCasters } = walk;
  const surfaceAt = (index: number): DrawnMesh =>
    describe(culled[index], parts[index], inkOptionsOf(culled[index]) || {});
  const unseen = { meshes: culled, spheres, hasMarkedCasters, surfaceAt };
  const contents: Contents = { meshes, surfaces: [], unseen, guides: [], lights: [], others: [] };

  const add = (surface: DrawnMesh): void => {
    const { mesh, materials } = surface;
    const left = materials.every(Boolean) ? [] : wornBy(mesh).map((own, at) => (materials[at] ? undefined : own));
    if (left.some(Boolean)) contents.others.push({ object: mesh, materials: left });
    const hasSay = left.some((own) => own && (mesh.castShadow || isMask(own)));
    if (hasSay || materials.some(Boolean)) contents.surfaces.push(surface);
  };

  const addOther = (object: Object3D, options: InkOptions): void => {
    if ((object as Light).isLight) contents.lights.push(object as Light);
    if (options.guide && (object as LineSegments).isLineSegments) {
      const finish = looks.finishOf(
        looks.lookOf({ style: options.style, parameters: options.parameters }, object),
        { lineColor: options.lineColor },
        object.userData.isUntraced === true,
      );
      contents.guides.push({ lines: object as LineSegments, pen: options.guide, finish });
    } else if ((object as Mesh).isMesh) {
      const mesh = object as Mesh;
      add({ mesh, part: 0, look: looks.looks[0], options, materials: wornBy(mesh).map(() => undefined) });
    } else if ('material' in object) {
      const materials = wornBy(object as Drawable);
      if (materials.some(Boolean)) contents.others.push({ object: object as Drawable, materials });
    }
  };

  for (const { object, options, part } of walk.met) {
    if (options && part !== undefined) add(describe(object as Mesh, part, options));
    else addOther(object, options || {});
  }
  return contents;
}

type MaterialSource = (source: Material, mesh: Mesh, look: Look, options: InkOptions) => SurfaceMaterial | undefined;

/** Gives how a mesh's material is styled, unless three must draw it. Meshes that wear one alike share the answer. */
function surfaceMaterials(looks: Looks, renderer: WebGLRenderer): MaterialSource {
  const describe: MaterialSource = (source, mesh, look, options) => {
    const kind = drawnKind(renderer, source, mesh);
    if (kind === 'unseen' || kind === 'custom') return undefined;
    const isTint = kind === 'glass' && isUnlined(source);
    // With no line to draw, a style that is only lines would show nothing of it.
    if (isTint && !look.style.shaded) return undefined;
    const isUntraced = kind === 'cutout' || isTint || isReshaped(source) || mesh.userData.isUntraced === true;
    const takes = { takesFog: !('fog' in source && source.fog === false), receivesShadow: mesh.receiveShadow };
    const finish = looks.finishOf(look, isTint ? { ...options, lines: false } : options, isUntraced, takes);
    return { source, kind, finish };
  };
  const latest = new Map<Material, { mesh: Mesh; options: InkOptions; own?: SurfaceMaterial }>();
  return (source, mesh, look, options) => {
    const known = latest.get(source);
    if (known?.options === options && areAlike(known.mesh, mesh)) return known.own;
    const own = describe(source, mesh, look, options);
    latest.set(source, { mesh, options, own });
    return own;
  };
}

const areAlike = (one: Mesh, other: Mesh): boolean =>
  one.receiveShadow === other.receiveShadow && one.userData.isUntraced === other.userData.isUntraced;
