import type { Figure } from 'inkwright/figure';
import { Box2, Box3, Vector2, Vector3 } from 'three';
import { blankPaper } from '../render-context.js';
import { annotatedViewOf, centerOf } from './picking.js';
import type { Grip } from './types.js';

/** Of the grid on which the parts' shape is told to the page. */
const COLUMNS = 320;

/** `mask` is the picture, clear but for these parts. Undefined when none of them is shown. */
export function gripOf(figure: Figure, indices: number[], mask: OffscreenCanvas): Grip | undefined {
  const { scene, stage } = figure;
  const parts = indices.flatMap((index) => stage.parts[index] ?? []);
  const shown = parts.filter(({ hidden }) => !hidden);
  if (shown.length === 0 || parts.length < indices.length) return undefined;
  const trails = parts.map((part) => stage.trailOf(part));
  return {
    ...shapeOf(figure, mask),
    parts: indices.map((index, at) => ({
      index,
      base: scene.explode > 0 ? (trails[at].nudge ?? [0, 0, 0]) : parts[at].move.toArray(),
    })),
    center: new Box3().setFromPoints(shown.map(centerOf)).getCenter(new Vector3()).toArray(),
    trail: trails.find(({ direction }, at) => direction && !parts[at].hidden)?.direction?.toArray(),
  };
}

function shapeOf(figure: Figure, mask: OffscreenCanvas): Pick<Grip, 'shape' | 'box'> {
  const { picture } = figure.layout;
  const view = annotatedViewOf(figure);
  const cell = picture.width / COLUMNS;
  const grid = blankPaper(COLUMNS, Math.ceil(picture.height / cell));
  grid.rect(view.x / cell, view.y / cell, view.width / cell, view.height / cell);
  grid.clip();
  grid.drawImage(mask, 0, 0, COLUMNS, picture.height / cell);
  const { data, height: rows } = grid.getImageData(0, 0, COLUMNS, grid.canvas.height);
  const bounds = new Box2();
  let shape = '';
  for (let row = 0; row < rows; row++) {
    for (let column = 0, start = 0; column <= COLUMNS; column++) {
      if (column < COLUMNS && data[4 * (row * COLUMNS + column) + 3] > 0) continue;
      if (column > start) {
        const [from, to] = [new Vector2(start, row), new Vector2(column, row + 1)].map((at) => at.multiplyScalar(cell));
        bounds.expandByPoint(from).expandByPoint(to);
        shape += `M${from.x} ${from.y}H${to.x}V${to.y}H${from.x}z`;
      }
      start = column + 1;
    }
  }
  const { x: width, y: height } = bounds.getSize(new Vector2());
  return { shape, box: shape ? { x: bounds.min.x, y: bounds.min.y, width, height } : { x: 0, y: 0, width, height } };
}
