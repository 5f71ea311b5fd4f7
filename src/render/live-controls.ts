import {
  BackSide,
  Box3,
  type Camera,
  DoubleSide,
  FrontSide,
  Material,
  Matrix4,
  type Mesh,
  type MeshStandardMaterial,
  type Object3D,
} from 'three';
import { clearOverlay, overlayOf } from '../mesh/materials/overlay-material.js';
import { isReshaped, surfaceKind } from '../mesh/materials/surface-kind.js';
import { inkOptionsOf } from '../spec/part.js';
import { type EmphasisColors, repaint } from '../stage/emphasis.js';
import { Cutaway, type DrawnCaps } from '../stage/live/cutaway.js';
import {
  eachMaterial,
  emphasiser,
  hidesItsInside,
  isEmphasis,
  isStyled,
  type Shown,
  shownIn,
  takesEmphasis,
} from '../stage/live/emphasised.js';
import { tintOf } from '../stage/live/pieces.js';
import { type SectionFrame, sideOf } from '../stage/live/planes.js';
import { boxIn } from '../stage/live/solids.js';
import { inkHatching } from '../stage/section/guide.js';
import { styleOf } from '../styles/define/define-style.js';
import type { Gpu } from './gpu/gpu.js';
import { SceneWalk } from './scene-walk.js';

/** For each level of a cap that lies on another. The first is in pixels of slope, for vertices that snap to a sixteenth. */
const CAP_OFFSET = { factor: -0.2, units: -64 };

/** A cap is flat, and lies where its solid is at rest. */
const PLAIN_CAP = {
  side: FrontSide,
  shadowSide: DoubleSide,
  onBeforeCompile: Material.prototype.onBeforeCompile,
  customProgramCacheKey: Material.prototype.customProgramCacheKey,
  displacementMap: null,
  normalMap: null,
  bumpMap: null,
  aoMap: null,
  lightMap: null,
};

/** Those in which something was highlighted or ghosted in the latest frame. */
const emphasisedScenes = new WeakSet<Object3D>();

/**
 * Shows `highlight`, `ghost` and a section, for the length of one frame: objects wear overlays of their materials until
 * `restore`. So every pass draws them as it would any other, and caps are ordinary meshes.
 */
export class LiveControls {
  /** Caps and hatching, to be drawn with the scene. */
  readonly #extras: Object3D[] = [];
  readonly #undo: [target: object, key: string, value: unknown, wasSet: boolean][] = [];
  readonly #overlays = new Map<string, Material>();

  constructor(
    private readonly gpu: Gpu,
    private readonly scene: Object3D,
    private readonly camera: Camera,
  ) {}

  /** Most scenes use no control, and are spared a search for one: the walk itself notices when that changes. */
  applyAndWalk(colors: EmphasisColors, section?: SectionFrame): SceneWalk {
    const { scene, camera } = this;
    if (!section && !emphasisedScenes.has(scene)) {
      const walk = new SceneWalk([scene], camera);
      if (!walk.hasEmphasis) return walk;
    }
    const shown = shownIn(scene, camera);
    if (shown.some(({ options }) => isEmphasis(options))) {
      emphasisedScenes.add(scene);
      this.#emphasise(shown, colors);
    } else {
      emphasisedScenes.delete(scene);
    }
    if (section)
      this.#cut(
        shown.filter(({ options }) => options.section !== false),
        section,
      );
    return new SceneWalk([scene, ...this.#extras], camera);
  }

  restore(): void {
    for (const [target, key, value, wasSet] of this.#undo.splice(0).reverse()) {
      if (wasSet) Reflect.set(target, key, value);
      else Reflect.deleteProperty(target, key);
    }
  }

  #emphasise(shown: Shown[], colors: EmphasisColors): void {
    const emphasise = emphasiser(shown, colors);
    for (const { object, options } of shown) {
      const look = emphasise(options);
      // Each gets options of its own, or it would inherit the line colour that its parent is given here.
      const ink = { lineColor: undefined, ...look.options };
      this.#set(object.userData, 'ink', ink);
      if (!look.key || !('isMesh' in object)) continue;
      const repainted = (own: Material): Material =>
        takesEmphasis(own, look.repaint)
          ? this.#overlay(own, look.key, (overlay) => repaint(overlay, look.repaint))
          : own;
      this.#set(object, 'material', eachMaterial(object.material, repainted));
      if (!look.repaint.color && !look.repaint.isMuted) continue;
      for (const tints of ['instanceColor', '_colorsTexture']) if (tints in object) this.#set(object, tints, null);
    }
  }

  #cut(shown: Shown[], section: SectionFrame): void {
    const { cache, renderer } = this.gpu;
    const sides = shown.map(({ object }) => sideOf(boxOf(object, section), section.planes));
    const crossed = shown.filter((_, at) => sides[at] === 'crossed');
    const capped = (all: Shown[]): Mesh[] => all.filter(takesCaps).map(({ object }) => object as Mesh);
    const cutaway = cache.get(`cutaway ${cache.idOf(this.scene)}`, () => new Cutaway());
    for (const drawn of cutaway.update(section, capped(crossed), capped(shown), this.camera)) this.#addCaps(drawn);

    const planes = cutaway.clippingPlanes;
    const isClipping = renderer.localClippingEnabled;
    const clip = (overlay: Material): void => {
      // three joins a material's planes in one way only, so several take the place of its own.
      const own = isClipping && planes.length === 1 && !overlay.clipIntersection ? (overlay.clippingPlanes ?? []) : [];
      Object.assign(overlay, {
        clippingPlanes: [...planes, ...own],
        clipIntersection: planes.length > 1,
        clipShadows: true,
      });
      if (hidesItsInside(overlay)) overlay.side = DoubleSide;
    };
    this.#set(renderer, 'localClippingEnabled', true);
    for (const { object } of crossed) {
      this.#set(
        object,
        'material',
        eachMaterial(object.material, (own) => this.#overlay(own, 'cut', clip)),
      );
    }
    // Unlike `visible`, this spares its children.
    for (const [at, { object }] of shown.entries()) if (sides[at] === 'gone') this.#set(object.layers, 'mask', 0);
  }

  #addCaps({ caps: { mesh: part, instance, donor, level = 0 }, mesh, hatching }: DrawnCaps): void {
    const source = Array.isArray(part.material) ? part.material[donor.materialIndex] : part.material;
    if (!isStyled(source)) return;
    const tint = tintOf(part, instance);
    mesh.material = this.#overlay(source, `cap ${level} ${tint?.getHex()}`, (overlay) => {
      const { color } = overlay as MeshStandardMaterial;
      Object.assign(overlay, PLAIN_CAP, tint && color && { color: color.clone().multiply(tint) }, {
        polygonOffset: level > 0,
        polygonOffsetFactor: level * CAP_OFFSET.factor,
        polygonOffsetUnits: level * CAP_OFFSET.units,
      });
    });
    const { castShadow, receiveShadow, renderOrder } = part;
    const ink = inkOptionsOf(part) || {};
    // Exact lines pass some parts by, and then the same must hold for their caps and hatching.
    const isUntraced = isReshaped(source) || surfaceKind(source) === 'cutout' || ink.material !== undefined;
    Object.assign(mesh, { castShadow, receiveShadow, renderOrder, userData: { ink, isUntraced } });
    if (hatching) {
      inkHatching(hatching, part);
      hatching.userData.isUntraced = isUntraced || (ink.style !== undefined && styleOf(ink.style).lines !== 'edges');
    }
    for (const extra of hatching ? [mesh, hatching] : [mesh]) {
      extra.layers.mask = part.layers.mask;
      this.#extras.push(extra);
    }
  }

  /** The same object in every frame, so that its programs are kept, and changed afresh, so that it follows its source. */
  #overlay(source: Material, name: string, change: (overlay: Material) => void): Material {
    const { cache } = this.gpu;
    const key = `overlay ${cache.idOf(source)} ${name}`;
    let overlay = this.#overlays.get(key);
    if (!overlay) {
      overlay = cache.get(key, () => overlayOf(source));
      clearOverlay(overlay);
      change(overlay);
      this.#overlays.set(key, overlay);
    }
    return overlay;
  }

  #set(target: object, key: string, value: unknown): void {
    this.#undo.push([target, key, Reflect.get(target, key), key in target]);
    Reflect.set(target, key, value);
  }
}

const takesCaps = ({ object, options }: Shown): boolean =>
  'isMesh' in object &&
  'position' in object.geometry.attributes &&
  !options.distortion &&
  [object.material].flat().some((own) => isStyled(own) && own.side !== BackSide);

/** A sprite has no depth, and goes or stays with its middle. */
function boxOf(object: Shown['object'], section: SectionFrame): Box3 {
  if (!('isSprite' in object)) return boxIn(section, object as Mesh);
  const box = new Box3();
  box.max.copy(
    box.min.setFromMatrixPosition(new Matrix4().multiplyMatrices(section.frameFromWorld, object.matrixWorld)),
  );
  return box;
}
