import { type BalloonSizes, balloonMargins, placeBalloons } from '../../page/balloons/balloons.js';
import { surveyParts } from '../../page/balloons/spots.js';
import type { Point } from '../../page/balloons/types.js';
import { readableInk } from '../../spec/color.js';
import type { Style } from '../../spec/effect.js';
import { InkwrightError } from '../../spec/errors.js';
import { LIMITS } from '../../spec/limits.js';
import { type PictureSize, pictureScale, resolveLineStyle } from '../../spec/lines.js';
import type { Rgba } from '../../spec/parameters.js';
import type { Resolver } from '../../spec/resolver.js';
import type { Scene } from '../../spec/scene.js';
import type { Stage } from '../../stage/types.js';
import { toRgba } from '../../styles/colors.js';
import type { Callout, Callouts, Layout, Typeface } from './layout-types.js';
import { type Item, listItems } from './parts-list.js';
import { capHeightEm } from './writers/text.js';
import { loadTypeface, requireGlyphs } from './writers/typeface.js';

/** On the reference picture, which makes 8.4 mm across on A4. */
const RADIUS_PX = 24;
/** Smaller balloons cannot be read on a screen. */
const LEGIBLE_RADIUS_PX = 9;

// In radii of a balloon.
const FONT_SIZE = 1.12;
const TEXT_PADDING = 0.36;
const LONG_TEXT_PADDING = 0.6;
const DOT_RADIUS = 0.15;
const LINE_WIDTH = 0.06;

/** The most that balloons may take of the picture's width or height, on each side. */
const MOST_ROOM = 0.27;
const NAMES_IN_WARNING = 8;

/** Measured texts, which say how much room to leave before they can be placed. */
export interface Lettering {
  room: Point;
  place(layout: Layout, style: Style): Pick<Layout, 'callouts' | 'warnings'>;
}

export async function letter(scene: Scene, stage: Stage, resolver?: Resolver): Promise<Lettering> {
  const items = listItems(stage.parts);
  if (items.length > LIMITS.callouts) {
    throw new InkwrightError(
      `There are ${items.length} different parts, and a figure can hold ${LIMITS.callouts} balloons. ` +
        'Hide some parts, or give them `label: false`.',
    );
  }
  const typeface = await loadTypeface(scene.font, resolver);
  const { font } = typeface;
  for (const { text } of items) requireGlyphs(font, text, scene.font);
  const widthsEm = items.map(({ text }) => font.layout(text).advanceWidth / font.unitsPerEm);
  const sizes = balloonSizes(widthsEm, scene);

  const place: Lettering['place'] = ({ picture, views }, style) => {
    const view = views[views.length - 1];
    const parts = items.flatMap(({ parts }, item) => parts.map((part) => ({ ...part, item })));
    const balloons = placeBalloons(surveyParts(stage.scene, view.camera, picture, parts), sizes, view);
    const placed = new Set(balloons.map(({ item }) => item));
    const warnings = unseenWarning(items.filter((_, item) => !placed.has(item)));
    if (balloons.length === 0) return { warnings };
    const look = lookOf(scene, style, picture, typeface, balloons[0].radius);
    const capHeightPx = look.fontSizePx * capHeightEm(typeface);
    const callouts = balloons.map(({ item, to: { x, y, part }, ...balloon }): Callout => {
      const text = { text: items[item].text, textWidthPx: widthsEm[item] * look.fontSizePx };
      return { ...balloon, ...text, to: { x, y }, part: parts[part].name, baselineY: balloon.y + capHeightPx / 2 };
    });
    return { callouts: { ...look, items: callouts }, warnings };
  };
  return { room: balloonMargins(sizes), place };
}

function balloonSizes(widthsEm: number[], { size, sheet }: Scene): BalloonSizes {
  const sizesAt = (radius: number): BalloonSizes => ({
    radius,
    stretches: widthsEm.map((widthEm) => {
      const beyondCircle = (widthEm * FONT_SIZE) / 2 - 1;
      return beyondCircle + TEXT_PADDING > 0 ? radius * (beyondCircle + LONG_TEXT_PADDING) : 0;
    }),
  });
  const roomPerRadius = balloonMargins(sizesAt(1));
  const mostRoom = sheet ? MOST_ROOM / 2 : MOST_ROOM;
  const usual = Math.max(RADIUS_PX * pictureScale(size) * (sheet ? 0.8 : 1), LEGIBLE_RADIUS_PX);
  return sizesAt(
    Math.min(usual, (mostRoom * size.width) / roomPerRadius.x, (mostRoom * size.height) / roomPerRadius.y),
  );
}

function lookOf(
  scene: Scene,
  style: Style,
  picture: PictureSize,
  typeface: Typeface,
  radius: number,
): Omit<Callouts, 'items'> {
  const { color, pens } = resolveLineStyle(style, scene.parameters, picture);
  const background = scene.background ?? style.background;
  const paper: Rgba = background[3] > 0.5 ? background : style.background;
  const own = color === undefined ? undefined : toRgba(color, 'lineColor');
  const usualWidthPx = LINE_WIDTH * radius;
  return {
    typeface,
    fontSizePx: FONT_SIZE * radius,
    dotRadiusPx: DOT_RADIUS * radius,
    // As thin as the drawing's own thin lines, but neither off with them nor as broad as a crayon.
    lineWidthPx: Math.min(pens.crease.widthPx || usualWidthPx, 1.25 * usualWidthPx),
    ink: readableInk(own, paper),
    paper: [paper[0], paper[1], paper[2], 1],
  };
}

function unseenWarning(unseen: Item[]): string[] {
  if (unseen.length === 0) return [];
  const named = unseen.slice(0, NAMES_IN_WARNING).map(({ text, name }) => `${text} (${name})`);
  const more = unseen.length > named.length ? ` and ${unseen.length - named.length} more` : '';
  return [
    `No balloon for ${named.join(', ')}${more}: not visible in this view. An exploded view or a section may help.`,
  ];
}
