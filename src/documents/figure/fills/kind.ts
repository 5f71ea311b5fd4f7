import type { Mesh, MeshStandardMaterial, Object3D } from 'three';
import type { Format } from '../../../export/formats.js';
import type { Model } from '../../../io/model.js';
import { materialsOf } from '../../../io/objects/materials.js';
import type { Style } from '../../../spec/effect.js';
import { InkwrightError } from '../../../spec/errors.js';
import { firstFew } from '../../../spec/first-few.js';
import { defaultsOf } from '../../../spec/parameters.js';
import type { Scene } from '../../../spec/scene.js';
import type { Stage } from '../../../stage/types.js';
import { STYLES } from '../../../styles/index.js';
import { hasPassesOf } from '../../../styles/passes.js';
import { toningOf } from '../../../styles/tonings.js';
import { looksOf } from '../looks.js';
import { Night } from './night.js';

/** Colours on more vertices than this are a picture on the surface, as a texture is. */
const MOST_COLORED_VERTICES = 20_000;

/** What lies under the lines of a vector file, as far as the scene alone tells: see `withFillsFor`. */
export function fillsOf(scene: Scene, style: Style, format: Format): NonNullable<Scene['fills']> {
  if (format === 'dxf') return 'none';
  const obstacle = whyOnlyPixels(scene, style);
  if (scene.fills === 'vector' && obstacle) {
    throw new InkwrightError(`${obstacle} cannot be drawn as vector fills. Give --fills pixels, or --fills none.`);
  }
  return scene.fills ?? (obstacle ? 'pixels' : 'vector');
}

/** Whether any surface takes a tone that strokes cannot give. */
export function isShaded(scene: Scene, style: Style): boolean {
  return stylesOf(scene, style).some(hasTone) || looksOf(scene).some(({ material }) => material);
}

/** In vectors, `hatch` is strokes on bare paper. */
export function hasTone(style: Style): boolean {
  return style.shaded && !hasPassesOf(style, STYLES.hatch);
}

/** Unless the scene says otherwise, a model with a texture that its style shows is filled with pixels. */
export function withFillsFor(scene: Scene, style: Style, models: readonly Pick<Model, 'root'>[]): Scene {
  if (scene.fills || !showsTextures(scene, style)) return scene;
  return models.some(({ root }) => texturedIn(root).length > 0) ? { ...scene, fills: 'pixels' } : scene;
}

/** For a scene that asks for vector fills all the same. */
export function textureWarnings(scene: Scene, style: Style, stage: Pick<Stage, 'scene'>, format: Format): string[] {
  if (scene.fills !== 'vector' || format === 'dxf' || !showsTextures(scene, style)) return [];
  const hasMap = (mesh: Mesh): boolean =>
    (materialsOf(mesh) as MeshStandardMaterial[]).some(({ map, emissiveMap }) => map || emissiveMap);
  const names = new Set(
    texturedIn(stage.scene)
      .filter(hasMap)
      .map(({ name }) => name || 'an unnamed part'),
  );
  return names.size > 0
    ? [`Vector fills leave out the texture of ${firstFew([...names])}. --fills pixels keeps it.`]
    : [];
}

/** Vector fills give each part one level of light. */
export function poolWarnings(
  scene: Scene,
  style: Style,
  stage: Pick<Stage, 'scene' | 'bounds'>,
  format: Format,
): string[] {
  return fillsOf(scene, style, format) === 'vector' && hasTone(style) && new Night({ scene, style, stage }).hasPools
    ? ['Vector fills light each part evenly. --fills pixels keeps the pools of lamplight.']
    : [];
}

function showsTextures(scene: Scene, style: Style): boolean {
  return stylesOf(scene, style).some(
    (own) => hasTone(own) && !toningOf(own)?.(defaultsOf(own.parameters)).ignoresColor,
  );
}

/** The meshes that show, and whose colour is a picture. */
function texturedIn(root: Object3D): Mesh[] {
  const found: Mesh[] = [];
  root.traverseVisible((object) => {
    const mesh = object as Mesh;
    if (!mesh.isMesh) return;
    const isPainting = (mesh.geometry.attributes.color?.count ?? 0) > MOST_COLORED_VERTICES;
    const materials = materialsOf(mesh) as MeshStandardMaterial[];
    if (materials.some(({ map, emissiveMap, vertexColors }) => map || emissiveMap || (vertexColors && isPainting)))
      found.push(mesh);
  });
  return found;
}

const stylesOf = (scene: Scene, style: Style): Style[] => [
  ...new Set([style, ...looksOf(scene).flatMap((look) => look.style ?? [])]),
];

function whyOnlyPixels(scene: Scene, style: Style): string | undefined {
  if (!isShaded(scene, style)) return undefined;
  const styles = stylesOf(scene, style);
  const looks = looksOf(scene);
  const painterly = styles.find((own) => hasTone(own) && !toningOf(own));
  if (painterly) return `The style ${painterly.name}`;
  if (looks.some(({ material, distortion }) => material || distortion)) return "A part's own material or distortion";
  if (scene.showLights) return 'The sprites of lights';
  const hasPalette =
    styles.some(({ parameters }) => parameters.palette?.default) ||
    [scene, ...looks].some(({ parameters }) => parameters?.palette);
  return hasPalette ? 'A palette' : undefined;
}
