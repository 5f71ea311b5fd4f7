import { LINE_KINDS } from '../spec/lines.js';
import type { Scene } from '../spec/scene.js';

const PEN_WIDTHS = new Set(['line', 'hidden', ...LINE_KINDS].map((pen) => `${pen}Width`));

export function withoutPenWidths(scene: Scene): Scene {
  const others = Object.entries(scene.parameters).filter(([name]) => !PEN_WIDTHS.has(name));
  return { ...scene, parameters: Object.fromEntries(others) };
}

/** What a stage is made from, for a `DocumentCache`. */
export function stageKeyOf(scene: Scene): unknown[] {
  const { name, output, title, caption, font, dimensions, drawing, figures, ...rest } = withoutPenWidths(scene);
  return [rest];
}
