import type { Style } from '../spec/effect.js';

/** Whether a style is this one, or extends it with no passes of its own. It may be a copy that was sent to a page. */
export const hasPassesOf = ({ techniques }: Style, base: Style): boolean =>
  techniques === base.techniques || JSON.stringify(techniques) === JSON.stringify(base.techniques);
