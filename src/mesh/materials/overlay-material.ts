import { type Material, MathUtils } from 'three';

const sources = new WeakMap<Material, Material>();
/** three counts its materials up from 0. */
let lastId = 0;

/**
 * A material that is the given one in all that is not set on it. Unlike a clone, it keeps the hooks of its source and
 * follows every later change to it. Assign to it, and never change a colour or a list that it inherits.
 */
export function overlayOf<T extends Material>(source: T): T {
  const overlay: T = Object.create(source, {
    id: { value: --lastId },
    uuid: { value: MathUtils.generateUUID() },
    _listeners: { value: undefined, writable: true },
  });
  sources.set(overlay, underlyingMaterial(source));
  return overlay;
}

/** Takes back all that was set on an overlay. */
export function clearOverlay(overlay: Material): void {
  for (const key of Object.keys(overlay)) delete overlay[key as keyof Material];
}

/** The user's own material, under any overlays. */
export function underlyingMaterial<T extends Material>(material: T): T {
  return (sources.get(material) as T | undefined) ?? material;
}
