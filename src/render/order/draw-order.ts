import { type Camera, LessEqualDepth, type Material, Object3D } from 'three';
import type { DrawnMesh } from '../passes/frame.js';
import type { FlatDraw } from '../passes/geometry/flat-scene.js';
import { type BufferUse, isInGlassLayer } from '../passes/geometry/geometry-passes.js';
import { backdropsAmong, mayBeSky } from './backdrops.js';
import { type BlendedLayer, layersOf } from './layers.js';
import { groupOrderOf, type Item, isDrawnLate, itemOf, sortAsThree } from './render-list.js';

/** Who draws what, and when. */
export interface DrawOrder extends BufferUse {
  /** Those that are no backdrop. */
  surfaces: DrawnMesh[];
  /** three draws these before all else, */
  backdrops: Item[];
  /** and these after the opaque surfaces, but before their lines. */
  opaque: Item[];
  /** Then come these, from back to front. */
  layers: BlendedLayer[];
  /** Whether what is seen follows from the meshes' shapes alone, as true edges take it to. */
  isTraceable: boolean;
}

/** `others` are what three must draw. */
export function drawOrderOf(
  all: DrawnMesh[],
  others: readonly FlatDraw[],
  camera: Camera,
  host: { hasStencil: boolean; sortsObjects: boolean },
): DrawOrder {
  const hasStencil = host.hasStencil && all.some((surface) => wears(surface, ({ stencilWrite }) => stencilWrite));
  const isUnusual = hasStencil || all.some(usesDepthOtherwise);
  // Among opaque surfaces that simply hide each other, only those that coincide care for their order.
  const isOrdered = isUnusual || all.some(({ mesh }) => groupOrderOf(mesh) !== 0);

  const listed: (Item | undefined)[] = [];
  for (const { object, materials } of others) {
    for (const isLate of [false, true]) {
      const some = materials.map((material) => (material && isDrawnLate(material) === isLate ? material : undefined));
      listed.push(itemOf(object, some, isLate));
    }
  }
  const ranked = new Map<DrawnMesh, Item>();
  for (const surface of all) {
    const { mesh } = surface;
    const isGlass = isInGlassLayer(surface);
    if (!(isGlass || isOrdered || mayBeSky(mesh))) continue;
    const sources = surface.materials.map((own) => own?.source);
    const panes = sources.map((source) => (source && isDrawnLate(source) ? source : undefined));
    const shown = isGlass && panes.some(Boolean) ? panes : sources;
    const item = itemOf(mesh, shown, isGlass || shown.every((source) => !source || isDrawnLate(source)), surface);
    if (item) ranked.set(surface, item);
    listed.push(item);
  }
  const items = listed.filter((item) => item !== undefined);
  sortAsThree(items, camera, host.sortsObjects);

  const early = items.filter(({ isBlended }) => !isBlended);
  const backdrops = backdropsAmong(early, all, camera);
  const surfaces = backdrops.size > 0 ? all.filter((surface) => !backdrops.has(ranked.get(surface) as Item)) : all;
  if (isOrdered) {
    const orderOf = new Map(items.toReversed().map(({ object, order }) => [object, order]));
    for (const surface of surfaces) surface.order = orderOf.get(surface.mesh);
  }

  const opaque = early.filter((item) => !item.surface && !backdrops.has(item));
  if (isUnusual) liftOverOthers(early, opaque);
  const layers = layersOf(
    items.filter(({ isBlended, surface }) => (surface ? isInGlassLayer(surface) : isBlended)),
    camera,
  );
  // An occluder hides only what comes after it, so one that has nothing of three's to hide must not hide our lines.
  const occluders = opaque.splice(opaque.findLastIndex(({ material }) => material.colorWrite) + 1);
  if (occluders.length > 0) layers.unshift({ kind: 'others', items: occluders });
  const isTraceable = !isUnusual && surfaces.length === all.length && !layers.some(({ kind }) => kind === 'on top');
  return { surfaces, backdrops: [...backdrops], opaque, layers, isUnusual, hasStencil, isTraceable };
}

/**
 * three's opaque objects follow ours, and would cover one that comes after them with no depth test. So that is drawn as
 * glass would be, if it also follows all of ours that it could have to go under.
 */
function liftOverOthers(early: readonly Item[], others: readonly Item[]): void {
  const first = others.find(({ material }) => material.colorWrite);
  for (const { surface, material, order } of early.toReversed()) {
    if (!first || order < first.order || (surface && material.depthTest)) return;
    if (surface) surface.materials = surface.materials.map((own) => own && { ...own, kind: 'glass' });
  }
}

/** Of all its materials, three's too. */
function wears({ mesh: { material } }: DrawnMesh, test: (material: Material) => boolean): boolean {
  return Array.isArray(material) ? material.some((own) => own?.visible && test(own)) : test(material);
}

function usesDepthOtherwise(surface: DrawnMesh): boolean {
  const { renderOrder, onBeforeRender } = surface.mesh;
  // A weapon in the player's hand is often drawn last, after a callback that clears the depth buffer.
  if (renderOrder > 0 && onBeforeRender !== Object3D.prototype.onBeforeRender) return true;
  return surface.materials.some((own) => {
    if (!own) return wears(surface, (material) => !material.colorWrite && material.depthWrite);
    const { depthTest, depthFunc, depthWrite, transparent } = own.source;
    return own.kind !== 'glass' && (!depthTest || depthFunc !== LessEqualDepth || !(depthWrite || transparent));
  });
}
