import { type BalloonSizes, balloonMargins, placeBalloons } from '../../../page/balloons/balloons.js';
import { type Callout, drawCallout, stretchFor } from '../../../page/balloons/draw.js';
import { surveyParts } from '../../../page/balloons/spots.js';
import type { Point } from '../../../page/balloons/types.js';
import type { Lettering } from '../../../page/lettering.js';
import type { Layer } from '../../../page/types.js';
import { InkwrightError } from '../../../spec/errors.js';
import { firstFew } from '../../../spec/first-few.js';
import { LIMITS } from '../../../spec/limits.js';
import { type PictureSize, pictureScale } from '../../../spec/lines.js';
import type { Scene } from '../../../spec/scene.js';
import type { Stage } from '../../../stage/types.js';
import { type Item, listItems } from '../parts-list.js';
import type { FigureView } from './types.js';

/** On the reference picture, which makes 8.4 mm across on A4. */
const RADIUS_PX = 24;
/** Smaller balloons cannot be read on a screen. */
const LEGIBLE_RADIUS_PX = 9;
/** In radii of a balloon. */
const LINE_WIDTH = 0.06;

/** The most that balloons may take of the picture's width or height, on each side. */
const MOST_ROOM = 0.27;
const NAMES_IN_WARNING = 8;

/** A figure's balloons, which say how much room to leave for them before they can be placed. All is in pixels. */
export class Callouts {
  readonly #items: Item[];

  constructor(
    private readonly scene: Scene,
    private readonly stage: Stage,
    private readonly lettering: Lettering,
  ) {
    this.#items = listItems(stage.parts);
    if (this.#items.length > LIMITS.callouts) {
      throw new InkwrightError(
        `There are ${this.#items.length} different parts, and a figure can hold ${LIMITS.callouts} balloons. ` +
          'Hide some parts, or give them `label: false`.',
      );
    }
    for (const { text } of this.#items) lettering.typeface.requireGlyphs(text, 'label');
  }

  /** Beside, and above and below, a drawing that has this area to itself. */
  roomIn(area: PictureSize): Point {
    return balloonMargins(this.#sizesIn(area));
  }

  /** Stands them around the drawing in `view`, which lies in `area`. `thinPx` is the width of its thin lines. */
  place(
    view: FigureView,
    area: PictureSize,
    thinPx: number,
  ): { callouts: Callout[]; layer: Layer; warnings: string[] } {
    const items = this.#items;
    const parts = items.flatMap(({ parts }, item) => parts.map((part) => ({ ...part, item })));
    const survey = surveyParts(this.stage.scene, view.camera, this.scene.size, parts);
    const balloons = placeBalloons(survey, this.#sizesIn(area), view);
    const callouts = balloons.map(
      ({ item, to: { x, y, part }, ...balloon }): Callout => ({
        ...balloon,
        to: { x, y },
        text: items[item].text,
        part: parts[part].name,
      }),
    );
    // As thin as the drawing's own thin lines, but neither off with them nor as broad as a crayon.
    const usualPx = LINE_WIDTH * (balloons[0]?.radius ?? RADIUS_PX);
    const pen = { name: 'leader', color: this.lettering.ink, width: Math.min(thinPx || usualPx, 1.25 * usualPx) };
    const placed = new Set(balloons.map(({ item }) => item));
    return {
      callouts,
      layer: { name: 'callouts', pen, items: callouts.map((callout) => drawCallout(callout, pen, this.lettering)) },
      warnings: unseenWarning(items.filter((_, item) => !placed.has(item))),
    };
  }

  #sizesIn({ width, height }: PictureSize): BalloonSizes {
    const { size, sheet } = this.scene;
    const stretches = this.#items.map(({ text }) => stretchFor(this.lettering.typeface.widthEm(text)));
    const roomPerRadius = balloonMargins({ radius: 1, stretches });
    const mostRoom = sheet ? MOST_ROOM / 2 : MOST_ROOM;
    const usual = Math.max(RADIUS_PX * pictureScale(size) * (sheet ? 0.8 : 1), LEGIBLE_RADIUS_PX);
    const radius = Math.min(usual, (mostRoom * width) / roomPerRadius.x, (mostRoom * height) / roomPerRadius.y);
    return { radius, stretches: stretches.map((stretch) => stretch * radius) };
  }
}

function unseenWarning(unseen: Item[]): string[] {
  if (unseen.length === 0) return [];
  const named = unseen.map(({ text, name }) => `${text} (${name})`);
  return [
    `No balloon for ${firstFew(named, NAMES_IN_WARNING)}: not visible in this view. An exploded view or a section may help.`,
  ];
}
