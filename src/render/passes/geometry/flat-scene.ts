import { type Camera, type Light, type Material, type Mesh, Object3D, Scene, type SkinnedMesh } from 'three';

/** A mesh, a sprite, points or lines. */
export type Drawable = Object3D & Pick<Mesh, 'geometry' | 'material'>;

export interface FlatDraw {
  object: Drawable;
  /** One for each of its own; a gap is not drawn. */
  materials: (Material | undefined)[];
  /** Its place among the others, where its own `renderOrder` does not tell. */
  order?: number;
}

export interface FlatOptions {
  /** Lights the objects with these, and with the scene's fog and environment. */
  lights?: readonly Light[];
  /** Draws the scene's background too. */
  hasBackground?: boolean;
  /** three calls no `onBeforeRender` for a shadow map. */
  isShadow?: boolean;
}

const NO_CHILDREN: never[] = [];
const CALLBACKS = ['onBeforeRender', 'onAfterRender'] as const;
const LIGHTING = ['fog', 'environment', 'environmentIntensity', 'environmentRotation'] as const;
const BACKGROUND = ['background', 'backgroundBlurriness', 'backgroundIntensity', 'backgroundRotation'] as const;
const EMPTY = new Scene();

/** They serve all frames, since three keeps a render list and the state of its lights for each scene that it sees. */
const [unlitScene, litScene] = [new Scene(), new Scene()];

/** three updates a level of detail as it walks the scene, so as the last child this one is told when the walk ends. */
class EndOfWalk extends Object3D {
  readonly isLOD = true;
  readonly autoUpdate = true;
  update: (camera: Camera) => void = () => {};
}
const endOfWalk = new EndOfWalk();
endOfWalk.layers.enableAll();

/**
 * Has `render` draw just these objects of the scene, with these materials. They are changed only while three lists
 * them. So its shadow maps, and callbacks that render the scene again as a mirror does, find the whole scene as it is.
 */
export function drawFlat(
  scene: Scene,
  draws: readonly FlatDraw[],
  render: (flat: Scene) => void,
  { lights, hasBackground, isShadow }: FlatOptions = {},
): void {
  const flat = lights ? litScene : unlitScene;
  let kept: [Object3D, object][] = [];
  const restore = (): void => {
    for (const [object, own] of kept) Object.assign(object, own);
    kept = [];
  };
  const unwraps: (() => void)[] = [];
  try {
    for (const light of lights ?? []) {
      kept.push([light, { children: light.children }]);
      light.children = NO_CHILDREN;
    }
    for (const { object, materials, order } of draws) {
      const { material, children, frustumCulled, renderOrder } = object;
      kept.push([object, { material, children, frustumCulled, renderOrder }]);
      object.material = (Array.isArray(material) ? materials : materials[0]) as Material;
      object.children = NO_CHILDREN;
      object.renderOrder = order ?? renderOrder;
      // A skin's bounds are those of some earlier pose.
      if ((object as SkinnedMesh).isSkinnedMesh) object.frustumCulled = false;
      // A batch culls its instances there.
      if (isShadow && 'isBatchedMesh' in object) continue;
      for (const name of CALLBACKS) {
        if (object[name] !== Object3D.prototype[name]) unwraps.push(wrap(object, name, isShadow ? undefined : scene));
      }
    }
    if (lights) borrow(flat, scene, LIGHTING);
    if (hasBackground) borrow(flat, scene, BACKGROUND);
    flat.matrixWorldAutoUpdate = false;
    flat.children = [...(lights ?? []), ...draws.map(({ object }) => object), endOfWalk];
    endOfWalk.update = () => {
      restore();
      flat.children = [scene];
    };
    render(flat);
  } finally {
    restore();
    for (const unwrap of unwraps) unwrap();
    endOfWalk.update = () => {};
    flat.children = NO_CHILDREN;
    if (lights) borrow(flat, EMPTY, [...LIGHTING, ...BACKGROUND]);
  }
}

function borrow(flat: Scene, from: Scene, keys: readonly (keyof Scene)[]): void {
  for (const key of keys) Object.assign(flat, { [key]: from[key] });
}

/** Hands the callback the host's own scene and material, or with no scene mutes it. Gives the way back. */
function wrap(object: Drawable, name: (typeof CALLBACKS)[number], scene: Scene | undefined): () => void {
  const [callback, isOwn] = [object[name], Object.hasOwn(object, name)];
  const wrapper: typeof callback = (renderer, _flat, camera, geometry, _standIn, group) => {
    const { material } = object;
    const own = Array.isArray(material) ? material[(group as { materialIndex?: number }).materialIndex ?? 0] : material;
    if (scene) callback.call(object, renderer, scene, camera, geometry, own, group);
  };
  object[name] = wrapper;
  return () => {
    if (object[name] !== wrapper) return;
    if (isOwn) object[name] = callback;
    else delete (object as Partial<Drawable>)[name];
  };
}
