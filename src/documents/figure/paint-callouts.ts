import type { Point } from '../../page/balloons/types.js';
import type { Rgba } from '../../spec/parameters.js';
import type { Callouts } from './layout-types.js';

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/**
 * Paints callouts on a canvas that shows the piece of the picture whose top left corner is `offset`. Letters are
 * filled outlines, so they need no installed font and are the same in every tile and on every machine.
 */
export function paintCallouts(context: Context, callouts: Callouts, offset: Point = { x: 0, y: 0 }): void {
  const { items, typeface, fontSizePx, lineWidthPx, dotRadiusPx, ink, paper } = callouts;
  const pxPerFontUnit = fontSizePx / typeface.font.unitsPerEm;
  context.save();
  context.translate(-offset.x, -offset.y);
  context.lineWidth = lineWidthPx;
  context.strokeStyle = cssColor(ink);
  for (const { text, x, y, radius, stretch, from, to, textWidthPx, baselineY } of items) {
    context.beginPath();
    context.moveTo(from.x, from.y);
    context.lineTo(to.x, to.y);
    context.stroke();

    context.beginPath();
    context.roundRect(x - stretch - radius, y - radius, 2 * (stretch + radius), 2 * radius, radius);
    context.fillStyle = cssColor(paper);
    context.fill();
    context.stroke();

    context.beginPath();
    context.arc(to.x, to.y, dotRadiusPx, 0, 2 * Math.PI);
    context.fillStyle = cssColor(ink);
    context.fill();

    context.beginPath();
    const { glyphs, positions } = typeface.font.layout(text);
    let penX = x - textWidthPx / 2;
    for (const [index, { xOffset, yOffset, xAdvance }] of positions.entries()) {
      const [left, base] = [penX + xOffset * pxPerFontUnit, baselineY - yOffset * pxPerFontUnit];
      glyphs[index].path.transform(pxPerFontUnit, 0, 0, -pxPerFontUnit, left, base).toFunction()(context);
      penX += xAdvance * pxPerFontUnit;
    }
    context.fill();
  }
  context.restore();
}

function cssColor(color: Rgba): string {
  return `rgb(${color[0] * 255} ${color[1] * 255} ${color[2] * 255} / ${color[3]})`;
}
