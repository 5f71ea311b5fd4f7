import type { Layer, ModelSpace, Page } from '../page/types.js';
import type { Style } from '../spec/effect.js';
import type { Rgba } from '../spec/parameters.js';
import type { PageSpec, Scene } from '../spec/scene.js';
import { STYLES } from '../styles/index.js';
import { withReadableLines } from './figure/contrast.js';
import { fitToPage, pxPerMmOnPage } from './figure/layout/paper.js';
import { paperOf } from './figure/looks.js';

/** 200 dpi, at which a thin line of 0.25 mm is two pixels wide. */
const USUAL_PX_PER_MM = 200 / 25.4;

/** What all pages of a document share. */
export interface Paper extends PageSpec {
  /** With the paper's size in pixels, its standard line widths, and ink that can be read on it. */
  scene: Scene;
  style: Style;
  pxPerMm: number;
  /** Opaque, for shapes that blank out what lies under them. */
  color: Rgba;
}

/** A document is drawn in `line` unless the scene names a style, whatever the format. */
export function paperFor(given: Scene, { widthMm, heightMm }: PageSpec): Paper {
  const style = given.style ?? STYLES.line;
  const page = { widthMm, heightMm };
  const side = Math.round(USUAL_PX_PER_MM * Math.min(widthMm, heightMm));
  const size = given.sizeIsDefault ? { width: side, height: side } : given.size;
  const scene = fitToPage({ ...withReadableLines(given, style), style, size, page });
  return { ...page, scene, style, pxPerMm: pxPerMmOnPage(scene, page), color: paperOf(scene, style) };
}

export function pageOn(
  { scene, style, widthMm, heightMm, pxPerMm, color }: Paper,
  layers: Layer[],
  { bookmark, modelSpace }: { bookmark?: string; modelSpace?: ModelSpace } = {},
): Page {
  return {
    name: scene.title?.trim() || scene.name,
    bookmark,
    widthMm,
    heightMm,
    picture: { ...scene.size, pxPerMm },
    isPaper: true,
    background: scene.background ?? style.background,
    paper: color,
    layers,
    modelSpace: modelSpace ?? { x: 0, y: heightMm, unitsPerMm: 1, unit: 'mm' },
  };
}
