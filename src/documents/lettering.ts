import type { Lettering } from '../page/lettering.js';
import { loadTypeface } from '../page/text/typeface.js';
import { readableInk } from '../spec/color.js';
import type { Style } from '../spec/effect.js';
import { resolveLineStyle } from '../spec/lines.js';
import type { Resolver } from '../spec/resolver.js';
import type { Scene } from '../spec/scene.js';
import { toRgba } from '../styles/colors.js';
import { paperOf } from './figure/looks.js';

/** The scene's font, in the style's line colour, or black or white where that could not be read. */
export async function letteringOf(scene: Scene, style: Style, resolver?: Resolver): Promise<Lettering> {
  const { color } = resolveLineStyle(style, scene.parameters, scene.size);
  const paper = paperOf(scene, style);
  const ink = readableInk(color === undefined ? undefined : toRgba(color, 'lineColor'), paper);
  return { typeface: await loadTypeface(scene.font, resolver), ink, paper };
}
