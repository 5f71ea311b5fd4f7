import type { PageSpec } from './scene.js';

/** ISO 216 and the American sizes: the shorter side and the longer, in millimetres. */
const SIDES_MM = {
  A6: [105, 148],
  A5: [148, 210],
  A4: [210, 297],
  A3: [297, 420],
  A2: [420, 594],
  A1: [594, 841],
  A0: [841, 1189],
  letter: [215.9, 279.4],
  legal: [215.9, 355.6],
  tabloid: [279.4, 431.8],
};

export type PaperName = keyof typeof SIDES_MM;

export const PAPER_NAMES = Object.keys(SIDES_MM) as PaperName[];

export function paperNamed(name: PaperName, orientation: 'portrait' | 'landscape' = 'portrait'): PageSpec {
  const [widthMm, heightMm] = orientation === 'landscape' ? SIDES_MM[name].toReversed() : SIDES_MM[name];
  return { widthMm, heightMm };
}

/** Whichever way it is turned. */
export function paperNameOf({ widthMm, heightMm }: PageSpec): PaperName | undefined {
  const [shorter, longer] = [Math.min(widthMm, heightMm), Math.max(widthMm, heightMm)];
  return PAPER_NAMES.find((name) => SIDES_MM[name][0] === shorter && SIDES_MM[name][1] === longer);
}
