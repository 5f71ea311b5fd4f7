import svgpath from 'svgpath';
import { type Leaf, leavesOf } from '../../page/items.js';
import type { Layer, Shape } from '../../page/types.js';
import { embeddedFonts, SvgBody } from './svg.js';

/** The user units of an inline picture. Its paths are rounded to a tenth of one, which is finer than a printer. */
export const INLINE_PX_PER_MM = 8;

/** Pictures for one web page, which share their fonts and gradients. */
export interface InlineSvgs {
  /** For the page's style sheet. */
  fontRules: string;
  /** For a `<defs>` that is never `display: none`. */
  gradients: string;
  /** A `<g>` for each picture. */
  bodies: string[];
}

/** To be looked at, not edited: with no names, few elements, and relative paths, they take a fifth of a file's bytes. */
export async function inlineSvgs(pictures: { layers: Layer[] }[]): Promise<InlineSvgs> {
  const fonts = await embeddedFonts({ layers: pictures.flatMap(({ layers }) => layers) });
  const body = new SvgBody(INLINE_PX_PER_MM, fonts, (data) => svgpath(data).rel().round(1).toString());
  const bodies = pictures.map(({ layers }) => {
    for (const layer of layers) body.add(joinedByPen(leavesOf([layer])));
    const lines = body.lines.splice(0).filter((line) => line.trim());
    return `<g fill="none" stroke-linecap="round" stroke-linejoin="round">${lines.join('')}</g>`;
  });
  return {
    fontRules: [...fonts.values()].map(({ rule }) => rule).join(''),
    gradients: body.gradients.join(''),
    bodies,
  };
}

/** Of strokes that follow one another, all with one pen become one shape. */
function joinedByPen(leaves: Leaf[]): Leaf[] {
  const joined: Leaf[] = [];
  const run = new Map<string, Shape>();
  for (const leaf of leaves) {
    const bare = { ...leaf, role: '', part: undefined, selector: undefined };
    if (bare.type !== 'shape' || bare.fill || !bare.pen) {
      run.clear();
      joined.push(bare);
      continue;
    }
    const key = JSON.stringify([bare.pen.color, bare.pen.width, bare.pen.dash]);
    if (!run.has(key)) {
      run.set(key, { ...bare, paths: [] });
      joined.push(run.get(key) as Shape);
    }
    for (const path of bare.paths) run.get(key)?.paths.push(path);
  }
  return joined;
}
