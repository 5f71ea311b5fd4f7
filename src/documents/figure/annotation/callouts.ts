import type { Vector2Like } from 'three';
import { type BalloonSizes, balloonMargins, placeBalloons } from '../../../page/balloons/balloons.js';
import { type Callout, drawCallout, roomForCount, stretchFor } from '../../../page/balloons/draw.js';
import { drawNumeral, LEAST_NUMERAL_MM, numeralHeight } from '../../../page/balloons/numerals.js';
import type { Lettering } from '../../../page/lettering.js';
import type { Disc, Layer } from '../../../page/types.js';
import { InkwrightError } from '../../../spec/errors.js';
import { firstFew } from '../../../spec/first-few.js';
import { LIMITS } from '../../../spec/limits.js';
import { type PictureSize, pictureScale } from '../../../spec/lines.js';
import type { Scene } from '../../../spec/scene.js';
import type { Stage, StagedPart } from '../../../stage/types.js';
import { type DocumentCache, kept } from '../../cache.js';
import { pxPerMmOnPage } from '../../paper.js';
import { type Item, listItems } from '../../parts-list.js';
import type { FigureView } from '../layout/types.js';
import { type Automatic, asAuthored } from './authored-balloons.js';
import { type Surveyed, surveyKeyOf, surveyOf } from './survey.js';

/** On paper of any size. */
const RADIUS_MM = 3.5;
/** With no paper, on the reference picture, which makes the same on A4. */
const RADIUS_PX = 20;
/** Smaller balloons cannot be read on a screen. */
const LEGIBLE_RADIUS_PX = 9;
/** In radii of a balloon. */
const LINE_WIDTH = 0.07;

/** The most that balloons may take of the picture's width or height, on each side. */
const MOST_ROOM = 0.27;

/** A figure's balloons, which say how much room to leave for them before they can be placed. All is in pixels. */
export class Callouts {
  readonly #items: Item[];
  /** Those of all items, as the survey counts them. */
  readonly #parts: { part: StagedPart; item: number }[];
  #held?: Automatic;

  /** `pxPerMm` is set when the picture is on paper. */
  constructor(
    private readonly scene: Scene,
    private readonly stage: Stage,
    private readonly lettering: Lettering,
    private readonly pxPerMm: number | undefined = scene.page && pxPerMmOnPage(scene, scene.page),
    private readonly cache?: DocumentCache,
  ) {
    this.#items = listItems(stage.parts);
    this.#parts = this.#items.flatMap(({ parts }, item) => parts.map((part) => ({ part, item })));
    if (this.#items.length > LIMITS.callouts) {
      throw new InkwrightError(
        `There are ${this.#items.length} different parts, and a figure can hold ${LIMITS.callouts} balloons. ` +
          'Hide some parts, or give them `label: false`.',
      );
    }
    for (const { text } of this.#items) lettering.typeface.requireGlyphs(text, 'label');
  }

  /** Beside, and above and below, a drawing that has this area to itself. */
  roomIn(area: PictureSize): Vector2Like {
    return balloonMargins(this.#sizesIn(area));
  }

  /** Notes where they would stand now. Once parts have been moved, `place` keeps those that are not in the way. */
  hold(view: FigureView, area: PictureSize): void {
    this.#held = this.#automatic(view, area);
  }

  /** Stands them around the drawing in `view`, which lies in `area`, and off the `discs`. `thinPx` is a thin line's width. */
  place(
    view: FigureView,
    area: PictureSize,
    thinPx: number,
    discs: Disc[] = [],
  ): { callouts: Callout[]; parts: StagedPart[][]; layer: Layer; warnings: string[] } {
    const items = this.#items;
    const balloons = asAuthored(this.#held ?? this.#automatic(view, area), {
      parts: this.#parts,
      view,
      size: this.scene.size,
      sizes: this.#sizesIn(area),
      discs,
      surveyAgain: () => surveyOf(this.#surveyed(view), this.cache),
    });
    const callouts = balloons.map(
      ({ item, to: { x, y, part }, ...balloon }): Callout => ({
        ...balloon,
        to: { x, y },
        text: items[item].text,
        part: this.#parts[part].part.name,
        count: this.#isPatent ? undefined : countOf(items[item]),
      }),
    );
    // As thin as the drawing's own thin lines, but neither off with them nor as broad as a crayon.
    const usualPx = LINE_WIDTH * (balloons[0]?.radius ?? RADIUS_PX);
    const pen = { name: 'leader', color: this.lettering.ink, width: Math.min(thinPx || usualPx, 1.25 * usualPx) };
    const draw = this.#isPatent ? drawNumeral : drawCallout;
    const placed = new Set(balloons.map(({ item }) => item));
    return {
      callouts,
      parts: balloons.map(({ item, to }) => [...new Set([this.#parts[to.part].part, ...items[item].parts])]),
      layer: { name: 'callouts', pen, items: callouts.map((callout) => draw(callout, pen, this.lettering)) },
      warnings: [...unseenWarning(items.filter((_, item) => !placed.has(item))), ...this.#sizeWarning(callouts)],
    };
  }

  #surveyed(view: FigureView): Surveyed {
    const parts = this.#parts.map(({ part: { mesh, instance }, item }) => ({ mesh, instance, item }));
    return { scene: this.stage.scene, view, size: this.scene.size, parts };
  }

  #automatic(view: FigureView, area: PictureSize): Automatic {
    const [surveyed, sizes] = [this.#surveyed(view), this.#sizesIn(area)];
    const survey = surveyOf(surveyed, this.cache);
    const moves = this.#parts.map(({ part }) => part.move.clone());
    const key = (): unknown[] => ['balloons', surveyKeyOf(surveyed), sizes];
    return { survey, moves, balloons: kept(this.cache, key, () => placeBalloons(survey, sizes, view)) };
  }

  get #isPatent(): boolean {
    return this.scene.style?.shadeLines === 'patent';
  }

  #sizeWarning([first]: Callout[]): string[] {
    if (!(this.#isPatent && first && this.pxPerMm)) return [];
    if (numeralHeight(first.radius, this.lettering) >= LEAST_NUMERAL_MM * this.pxPerMm) return [];
    return [
      `The numerals had to be made lower than the ${LEAST_NUMERAL_MM} mm of a patent drawing. Label fewer parts in each figure.`,
    ];
  }

  #sizesIn({ width, height }: PictureSize): BalloonSizes {
    const { size, sheet } = this.scene;
    const stretches = this.#items.map(({ text }) => stretchFor(this.lettering.typeface.widthEm(text)));
    const [longest] = this.#items.flatMap((item) => countOf(item) ?? []).sort((a, b) => b.length - a.length);
    const countRoom = longest && !this.#isPatent ? roomForCount(longest, this.lettering) : { x: 0, y: 0 };
    const roomPerRadius = balloonMargins({ radius: 1, stretches, countRoom });
    const mostRoom = sheet ? MOST_ROOM / 2 : MOST_ROOM;
    const usual = this.pxPerMm ? RADIUS_MM * this.pxPerMm : Math.max(RADIUS_PX * pictureScale(size), LEGIBLE_RADIUS_PX);
    const radius = Math.min(usual, (mostRoom * width) / roomPerRadius.x, (mostRoom * height) / roomPerRadius.y);
    return {
      radius,
      stretches: stretches.map((stretch) => stretch * radius),
      countRoom: { x: countRoom.x * radius, y: countRoom.y * radius },
    };
  }
}

const countOf = ({ quantity }: Item): string | undefined => (quantity > 1 ? `${quantity}×` : undefined);

function unseenWarning(unseen: Item[]): string[] {
  if (unseen.length === 0) return [];
  const named = unseen.map(({ text, name }) => `${text} (${name})`);
  return [`No balloon for ${firstFew(named)}: not visible in this view. An exploded view or a section may help.`];
}
