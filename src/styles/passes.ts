import { isGeometryPass, type Style } from '../spec/effect.js';

const withoutSky = ({ techniques }: Style): string =>
  JSON.stringify(
    techniques.map((technique) => ({
      ...technique,
      passes: technique.passes.filter((pass) => isGeometryPass(pass) || pass.covers !== 'sky'),
    })),
  );

/** Whether a style draws surfaces with this one's passes. It may be a copy that was sent to a page. */
export const hasPassesOf = (style: Style, base: Style): boolean =>
  style.techniques === base.techniques || withoutSky(style) === withoutSky(base);
