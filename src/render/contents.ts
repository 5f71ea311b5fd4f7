import type { Light, LineSegments, Material, Mesh, Object3D, Scene, WebGLRenderer } from 'three';
import { hasSoftEdge } from '../mesh/soft-edge.js';
import { isReshaped } from '../mesh/surface-kind.js';
import { type InkOptions, inkOptionsOf } from '../spec/part.js';
import type { Looks } from './looks.js';
import { drawnKind } from './order/drawn-kind.js';
import type { Guide } from './passes/edges/inked-strokes.js';
import type { DrawnMesh, SurfaceMaterial, UnseenMeshes } from './passes/frame.js';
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
  const wornBy = ({ material }: Drawable): (Material | undefined)[] =>
    [material].flat().map((own) => (!own?.visible ? undefined : (own.allowOverride && overrideMaterial) || own));
  const describe = (mesh: Mesh, part: number, options: InkOptions): DrawnMesh =>
    surfaceOf(mesh, wornBy(mesh), part, options, looks, renderer);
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
        looks.lookOf({ style: options.style, parameters: options.parameters }),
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

function surfaceOf(
  mesh: Mesh,
  sources: (Material | undefined)[],
  part: number,
  options: InkOptions,
  looks: Looks,
  renderer: WebGLRenderer,
): DrawnMesh {
  const look = looks.lookOf(options);
  const materials = sources.map((source): SurfaceMaterial | undefined => {
    if (!source) return undefined;
    const kind = drawnKind(renderer, source, mesh);
    if (kind === 'unseen' || kind === 'custom') return undefined;
    const isSoft = kind === 'glass' && hasSoftEdge(source);
    // With no line to draw, a style that is only lines would show nothing of it.
    if (isSoft && !look.style.shaded) return undefined;
    const isUntraced = kind === 'cutout' || isSoft || isReshaped(source) || mesh.userData.isUntraced === true;
    const takes = { takesFog: !('fog' in source && source.fog === false), receivesShadow: mesh.receiveShadow };
    const finish = looks.finishOf(look, isSoft ? { ...options, lines: false } : options, isUntraced, takes);
    return { source, kind, finish };
  });
  return { mesh, part, look, options, materials };
}
