import { Color, type Material, type MeshStandardMaterial, SRGBColorSpace } from 'three';
import { surfaceKind } from '../mesh/materials/surface-kind.js';
import type { Style } from '../spec/effect.js';
import type { Parameters, Rgba } from '../spec/parameters.js';
import { toRgba } from '../styles/colors.js';

/** The colour of a highlighted part. */
export const ACCENT: Rgba = [1, 0.52, 0.12, 1];

export interface EmphasisColors {
  /** The lines of a highlighted part, and of all the others. */
  accent: Rgba;
  muted: Rgba;
  /** A step's new parts are filled so that their lines still read. */
  stepFill: Rgba;
  hasPaleLines: boolean;
}

const AMONG_DARK_LINES: EmphasisColors = {
  accent: [0.55, 0.17, 0, 1],
  muted: [0.47, 0.5, 0.54, 1],
  stepFill: [1, 0.7, 0.36, 1],
  hasPaleLines: false,
};
const AMONG_PALE_LINES: EmphasisColors = {
  accent: [1, 0.72, 0.3, 1],
  muted: [0.62, 0.72, 0.86, 1],
  stepFill: [0.55, 0.24, 0.04, 1],
  hasPaleLines: true,
};

const GHOST_OPACITY = 0.2;
const MUTED = new Color('#dcdee1');
/** How much of its own colour a muted part keeps. */
const MUTED_SHARE = 0.15;

export function emphasisColorsOf(style: Style | undefined, parameters: Parameters): EmphasisColors {
  const usualLine = parameters.lineColor ?? style?.parameters.lineColor?.default;
  return usualLine !== undefined && toRgba(usualLine, 'lineColor')[1] > 0.6 ? AMONG_PALE_LINES : AMONG_DARK_LINES;
}

/** How a part's look departs from that of its materials. */
export interface Repaint {
  color?: Rgba;
  /** Pale, beside a highlighted part. */
  isMuted?: boolean;
  isGhost?: boolean;
}

/** Gives a look to a clone or an overlay of a material. It only assigns, so what they share with their source is safe. */
export function repaint(target: Material, { color, isMuted, isGhost }: Repaint): void {
  const material = target as MeshStandardMaterial;
  if (material.color && (color || isMuted)) {
    const isPatterned = Boolean(material.map || material.vertexColors);
    material.color = color ? new Color().setRGB(color[0], color[1], color[2], SRGBColorSpace) : material.color.clone();
    if (isMuted) material.color.lerp(MUTED, isPatterned ? 1 : 1 - MUTED_SHARE);
    if (material.emissive) material.emissive = new Color(0);
    // A style that is only lines fills such a part in a vector file.
    material.userData = { ...material.userData, isPainted: !isMuted };
    // A cut-out's image is also its shape.
    const isShaped = surfaceKind(material) === 'cutout' || (material.alphaTest > 0 && material.map);
    if (!isShaped) Object.assign(material, { map: null, vertexColors: false });
  }
  const opacity = isGhost ? GHOST_OPACITY : (color?.[3] ?? 1);
  if (opacity < 1) {
    Object.assign(material, { opacity, transparent: true, depthWrite: false, alphaTest: material.alphaTest * opacity });
  }
}
