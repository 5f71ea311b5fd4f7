import type { Mesh } from 'three';
import { type Format, isVector } from '../../export/formats.js';
import { materialsOf } from '../../io/objects/materials.js';
import type { Drawing } from '../../lines/types.js';
import { opacityOf } from '../../mesh/materials/surface-kind.js';
import type { Group } from '../../page/types.js';
import type { Style } from '../../spec/effect.js';
import { InkwrightError } from '../../spec/errors.js';
import { LINE_KINDS } from '../../spec/lines.js';
import type { Rgba } from '../../spec/parameters.js';
import { inkOptionsOf } from '../../spec/part.js';
import type { Scene } from '../../spec/scene.js';
import { inkOn } from '../../stage/pens.js';
import type { Shape } from '../../stage/support-function.js';
import type { Stage } from '../../stage/types.js';
import { STYLES } from '../../styles/index.js';
import { hasPassesOf } from '../../styles/passes.js';
import { shapesOf } from './layout/framing-check.js';
import type { Layout } from './layout/types.js';
import { lineStyleOf, ownStyleOf } from './looks.js';

/** Less of a difference in a channel, or less opacity, cannot be seen. */
const FAINTEST = 0.02;

interface ShownScene {
  scene: Scene;
  style: Style;
  stage: Stage;
  layout: Layout;
}

const blankError = (why: string): InkwrightError => new InkwrightError(`Nothing can be seen: ${why}`);

/** Refuses a figure whose every part is drawn invisibly. An ordinary one passes at its first part. */
export function requireVisibleInk(figure: ShownScene, format: Format): void {
  const reasons = new Set<string>();
  for (const shape of shapesOf(figure.stage)) {
    const reason = whyUnseen(shape, figure, format);
    if (!reason) return;
    reasons.add(reason);
  }
  throw blankError([...reasons].join(' Or '));
}

function whyUnseen(shape: Shape, { scene, style: usual, layout }: ShownScene, format: Format): string | undefined {
  const ink = inkOptionsOf(shape) || {};
  const style = ownStyleOf(ink) ?? usual;
  const background = format === 'dxf' ? undefined : (scene.background ?? usual.background);
  const paper = background?.[3] === 1 ? background : undefined;
  const paintsPaper = hasPassesOf(style, STYLES.line);
  const hasColor = 'isMesh' in shape && materialsOf(shape as Mesh).some(({ userData }) => userData.isPainted);
  const isFilled = scene.fills !== 'none' && (style.shaded || hasColor);
  const isPainted = format !== 'dxf' && (isVector(format) ? isFilled : !paintsPaper || !paper);
  const isClear = 'isMesh' in shape && materialsOf(shape as Mesh).every((own) => opacityOf(own) < FAINTEST);
  if (format !== 'dxf' && (ink.material || ink.distortion || scene.showLights)) return undefined;
  if (isPainted && 'isMesh' in shape && !isClear) return undefined;

  const lines = lineStyleOf(ink, scene, usual, layout.picture);
  const kinds = ink.guide ? [ink.guide] : LINE_KINDS.filter((kind) => !['hatch', 'trail', 'wire'].includes(kind));
  const pens = [...kinds, ...(scene.hiddenLines === 'dashed' ? (['hidden'] as const) : [])]
    .map((kind) => inkOn(shape, kind, lines))
    .filter(({ widthPx }) => widthPx > 0);
  const standsOut = ([red, green, blue, alpha]: Rgba): boolean =>
    alpha * (paper ? Math.max(...[red, green, blue].map((own, at) => Math.abs(own - paper[at]))) : 1) >= FAINTEST;
  if (pens.some(({ color }) => format === 'dxf' || standsOut(color))) return undefined;
  const surfaces = isPainted && isClear ? 'the parts are wholly transparent' : 'the figure has no shading';
  return pens.length === 0
    ? `${surfaces}, and the lines are off. Set a lineWidth above 0.`
    : `${surfaces}, and the lines are transparent or the colour of the paper. Set another lineColor or background.`;
}

/** Watches what is drawn of a still, and refuses one that comes out blank. It stops looking at the first mark. */
export class BlankCheck {
  #isBlank: boolean;
  #color?: number[];

  /** A film may well pass through a blank frame. */
  constructor(frameCount: number) {
    this.#isBlank = frameCount === 1;
  }

  /** Takes whole RGBA pixels. */
  notePixels(data: Uint8Array | Uint8ClampedArray): void {
    this.#color ??= [...data.subarray(0, 4)];
    const color = this.#color;
    for (let at = 0; this.#isBlank && at < data.length; at++) this.#isBlank = data[at] === color[at & 3];
  }

  /** Call it before the file is written. `drawings` are its vector lines. */
  finish(drawings: Drawing[] = [], fills: Group[][] = []): void {
    if (!this.#isBlank || fills.flat().length > 0 || drawings.some(({ strokes }) => strokes.length > 0)) return;
    throw blankError(
      this.#color
        ? 'the whole picture is one colour. One flat face fills the view, or the parts have the colour of the background and no lines.'
        : 'no edge or outline lies in this view, and the figure has no shading. Move the camera back, or choose a shaded style.',
    );
  }
}
