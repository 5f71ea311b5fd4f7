import type { Lettering } from '../../../page/lettering.js';
import type { Parameters } from '../../../spec/parameters.js';
import type { Scene } from '../../../spec/scene.js';
import { thinPen } from '../annotate.js';
import type { Subject } from '../subject.js';
import type { Block, Drafting } from './block.js';

/** ISO 128-2: a long dash of 24 line widths, a gap of 3, and a dot. */
const CHAIN_MM = [6, 0.9, 0.6, 0.9];
/** A part with features this small on the paper takes the next finer group of lines, which leaves them open. */
const FINE_MM = 1.3;

export const pensOf = (lettering: Lettering): Drafting['pens'] => ({
  thin: thinPen('dimension', lettering),
  thick: thinPen('border', lettering, 0.5),
  centre: thinPen('center', lettering, 0.18),
  chain: { ...thinPen('chain', lettering, 0.18), dash: CHAIN_MM },
});

/** In a view all visible edges are thick, unless the scene has widths or a hand-drawn style of its own. */
export function lineWidthsOf(
  { view, mmPerUnit }: Block,
  { style, parameters }: Scene,
  { features, isAssembly }: Subject,
): Parameters {
  if (parameters.lineWidth !== undefined || (style && style.lines !== 'edges')) return {};
  const sizes = [...features.holes.map(({ diameter }) => diameter / 2), features.sheet?.thickness ?? Infinity];
  const isFine =
    isAssembly || features.levels.length + features.rounds.length > 60 || Math.min(...sizes) * mmPerUnit < FINE_MM;
  const [thick, thin] = isFine ? ['0.35mm', '0.18mm'] : ['0.5mm', '0.25mm'];
  const widths: Parameters = view.isPictorial
    ? { lineWidth: '0.25mm', outlineWidth: '0.35mm', tangentWidth: '0.13mm' }
    : { lineWidth: thick, outlineWidth: thick, hiddenWidth: thin, hatchWidth: '0.18mm', tangentWidth: '0.18mm' };
  return { ...widths, ...parameters };
}
