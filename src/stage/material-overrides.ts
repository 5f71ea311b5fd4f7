import { type BufferGeometry, DoubleSide, type Material, type MeshStandardMaterial, SRGBColorSpace } from 'three';
import { materialsOf } from '../io/objects/materials.js';
import { doublyCurvedShare } from '../mesh/features/double-curvature.js';
import { once } from '../spec/once.js';
import type { InkOptions } from '../spec/part.js';
import type { Scene } from '../spec/scene.js';
import { withoutUnset } from '../spec/without-unset.js';
import { STYLES } from '../styles/index.js';
import { ACCENT, emphasisColorsOf, repaint } from './emphasis.js';
import type { Part } from './instances.js';

const NEUTRAL = [0.8, 0.81, 0.83] as const;
/** By area. On a shape that is more like a ball than this, stripes would read as the grain of wood. */
const MOST_DOUBLY_CURVED = 1 / 3;

type Rule = Part['rule'];

/** Sets each part's materials, `userData.ink` and visibility. Parts that look alike share their materials. */
export function overrideMaterials(parts: readonly Part[], scene: Scene): void {
  const colors = emphasisColorsOf(scene.style, scene.parameters);
  const hasHighlight = parts.some(({ rule }) => rule.highlight && !rule.hidden);
  const materials = new Map<string, Material>();
  const isMachined = once((geometry: BufferGeometry) => doublyCurvedShare(geometry) < MOST_DOUBLY_CURVED);
  for (const part of parts) {
    const { object, rule, tint } = part;
    const muted = hasHighlight && !rule.highlight;
    if (rule.isAccented) rule.color = ACCENT;
    if (rule.isAccented || (muted && !rule.ghost)) rule.lineColor ??= muted ? colors.muted : colors.accent;
    const staged = materialsOf(object).map((source, slot) => {
      const color = rule.color ?? part.faceColors?.[slot];
      const key = [source.uuid, color, rule.ghost, muted, tint?.getHex()].join();
      if (!materials.has(key)) materials.set(key, stagedMaterial(source, { ...part, rule: { ...rule, color } }, muted));
      return materials.get(key) as Material;
    });
    object.material = Array.isArray(object.material) ? staged : staged[0];
    if ((rule.color || muted) && 'instanceColor' in object) object.instanceColor = null;
    object.visible = !rule.hidden;
    object.userData.ink = inkOf({ ...rule, parameters: withMetal(part, scene, muted, isMachined) });
  }
}

/** A rule's `metal` wins over the scene's parameter, and that over the model's own materials. */
function withMetal(
  { object, rule }: Part,
  { style = STYLES.technical, parameters }: Scene,
  muted: boolean,
  isMachined: (geometry: BufferGeometry) => boolean,
): Rule['parameters'] {
  const declared = (rule.style ?? style).parameters;
  const readsModel = parameters.metal === undefined && (parameters.modelMetal ?? declared.modelMetal?.default);
  const isStated = readsModel && !muted && materialsOf(object).every(({ userData }) => userData.isMetal);
  const metal = rule.metal ?? ((isStated && isMachined(object.geometry)) || undefined);
  return metal === undefined || !declared.metal ? rule.parameters : { metal, ...rule.parameters };
}

export type Emphasis = 'own' | 'accent' | 'muted';

/** Changes a staged part's look as `highlight` would, and back. Each material is made once. */
export function emphasisOverrides(scene: Scene): { apply(part: Part, emphasis: Emphasis): void; dispose(): void } {
  const colors = emphasisColorsOf(scene.style, scene.parameters);
  const used = new Set<Material>();
  const materialFor = once((emphasis: Emphasis) =>
    once((own: Material) => {
      const rule = { color: emphasis === 'accent' ? colors.stepFill : undefined };
      const material = emphasis === 'own' ? own : stagedMaterial(own, { rule }, emphasis === 'muted');
      used.add(material);
      return material;
    }),
  );
  const looksOf = once(({ object: { material, userData } }: Part) =>
    once((emphasis: Emphasis) => ({
      material: Array.isArray(material) ? material.map(materialFor(emphasis)) : materialFor(emphasis)(material),
      lineColor: emphasis === 'own' ? userData.ink.lineColor : colors[emphasis],
    })),
  );
  return {
    apply(part, emphasis) {
      // Its own look is noted before it is first changed.
      looksOf(part)('own');
      const { material, lineColor } = looksOf(part)(emphasis);
      for (const mesh of [part.object, part.standIn ?? []].flat()) {
        const ink = withoutUnset({ ...mesh.userData.ink, lineColor });
        Object.assign(mesh, { material, userData: { ...mesh.userData, ink } });
      }
    },
    dispose() {
      for (const material of used) material.dispose();
    },
  };
}

function inkOf({ lineColor, style, parameters, material, distortion, merge, hatch, lines }: Rule): InkOptions {
  return withoutUnset({ lineColor, style, parameters, material, distortion, merge, hatch, lines });
}

function stagedMaterial(source: Material, { rule, tint }: Pick<Part, 'rule' | 'tint'>, muted: boolean): Material {
  const material = source.clone() as MeshStandardMaterial;
  // A reader leaves a material single-sided only for a hull, or for one side of a two-sided sheet.
  if (!source.userData.isHull && !source.polygonOffset) material.side = DoubleSide;
  const isPatterned = Boolean(material.map || material.vertexColors);
  if (tint) material.color?.multiply(tint);
  else if (source.userData.defaultColor && !isPatterned) material.color?.setRGB(...NEUTRAL, SRGBColorSpace);
  repaint(material, { color: rule.color, isMuted: muted, isGhost: rule.ghost });
  return material;
}
