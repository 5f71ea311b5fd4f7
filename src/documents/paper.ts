import type { ModelSpace, Page } from '../page/types.js';
import type { Style } from '../spec/effect.js';
import { InkwrightError } from '../spec/errors.js';
import { CSS_PX_PER_MM, type PictureSize } from '../spec/lines.js';
import type { Parameters, Rgba } from '../spec/parameters.js';
import type { PageSpec, Scene } from '../spec/scene.js';
import { STYLES } from '../styles/index.js';
import { withReadableLines } from './figure/contrast.js';
import { paperOf } from './figure/looks.js';

/** 200 dpi, at which a thin line of 0.25 mm is two pixels wide. */
const USUAL_PX_PER_MM = 200 / 25.4;

/** Few printers reach nearer than this to the paper's edge. */
export const PAGE_MARGIN_MM = 5;

/** ISO 128's line groups, for pages whose shorter side is under a length. Each width is the next one's times √2. */
const LINE_GROUPS = [
  { underMm: 140, thinMm: 0.18, finerMm: 0.13 },
  { underMm: 590, thinMm: 0.25, finerMm: 0.18 },
  { underMm: Infinity, thinMm: 0.35, finerMm: 0.25 },
];

/** For sections and details. ISO 128 leaves out I and O, which pass for digits. */
export const VIEW_LETTERS = 'ABCDEFGHJKLMNPQRSTUVWXYZ';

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

/** A scene with no `page` is as large as its pixels are. By default, a DXF file is in millimetres of the page. */
export function pageOn(
  { scene, style, pxPerMm }: Pick<Paper, 'scene' | 'style' | 'pxPerMm'>,
  content: Pick<Page, 'name' | 'bookmark' | 'layers'> & { modelSpace?: ModelSpace },
): Page {
  const { size, page } = scene;
  const { widthMm, heightMm } = page ?? { widthMm: size.width / pxPerMm, heightMm: size.height / pxPerMm };
  return {
    widthMm,
    heightMm,
    picture: { ...size, pxPerMm },
    isPaper: page !== undefined,
    background: scene.background ?? style.background,
    paper: paperOf(scene, style),
    modelSpace: { x: 0, y: heightMm, unitsPerMm: 1, unit: 'mm' },
    ...content,
  };
}

export const pxPerMmOf = ({ pxPerMm = CSS_PX_PER_MM }: PictureSize): number => pxPerMm;

export function pxPerMmOnPage({ size }: Scene, page: PageSpec): number {
  return Math.min(size.width, size.height) / Math.min(page.widthMm, page.heightMm);
}

/**
 * For a scene with a page: the picture takes the page's shape and keeps its shorter side, and lines get the page's
 * standard widths unless `lineWidth` is given. Call it before staging.
 */
export function fitToPage(scene: Scene): Scene {
  const { page } = scene;
  if (!page) return scene;
  const pxPerMm = pxPerMmOnPage(scene, page);
  const size = { width: Math.round(page.widthMm * pxPerMm), height: Math.round(page.heightMm * pxPerMm) };
  return withStandardWidths({ ...scene, size }, page);
}

/** On the small page that a scale alone can make, widths that follow the picture's size would be too thin to print. */
export function withPrintableLines(scene: Scene, page: PageSpec | undefined): Scene {
  const isSmall = page && Math.min(page.widthMm, page.heightMm) < LINE_GROUPS[0].underMm;
  return isSmall ? withStandardWidths(scene, page) : scene;
}

function withStandardWidths(scene: Scene, page: PageSpec): Scene {
  if (scene.parameters.lineWidth !== undefined || !drawsEdges(scene)) return scene;
  return { ...scene, parameters: { ...standardWidths(page), ...scene.parameters } };
}

/** A crayon keeps its own width on any page, and a style with no lines gets none. */
function drawsEdges({ style }: Scene): boolean {
  return !style || (style.lines === 'edges' && Boolean(style.parameters.lineWidth?.default));
}

function standardWidths({ widthMm, heightMm }: PageSpec): Parameters {
  const [{ thinMm, finerMm }] = LINE_GROUPS.filter(({ underMm }) => Math.min(widthMm, heightMm) < underMm);
  const thin = `${thinMm}mm`;
  return { lineWidth: thin, hiddenWidth: thin, hatchWidth: thin, trailWidth: thin, tangentWidth: `${finerMm}mm` };
}

/** Refuses a scale above `greatest`, the one at which the drawing just fills the page. */
export function requireFit(scale: number, greatest: number, { widthMm, heightMm }: PageSpec): void {
  if (scale <= greatest * (1 + 1e-9)) return;
  const [standard] = greatest > 0 ? scalesDownFrom(greatest) : [];
  const advice = standard ? `Use a scale of ${ratioText(standard)} or less, a larger page` : 'Use a larger page';
  throw new InkwrightError(
    `At a scale of ${ratioText(scale)} the drawing does not fit a page of ${+widthMm.toFixed(1)} × ` +
      `${+heightMm.toFixed(1)} mm. ${advice}, or no scale, which fills the page.`,
  );
}

export function ratioText(scale: number): string {
  return scale >= 1 ? `${+scale.toPrecision(4)}:1` : `1:${+(1 / scale).toPrecision(4)}`;
}

/** The scales of ISO 5455, which go 1, 2, 5, from the greatest that is not above `most`. They never end. */
export function* scalesDownFrom(most: number): Generator<number, never> {
  for (let decade = Math.floor(Math.log10(most) + 1e-9); ; decade--) {
    for (const step of [5, 2, 1]) {
      const scale = Number(`${step}e${decade}`);
      if (scale <= most * (1 + 1e-9)) yield scale;
    }
  }
}
