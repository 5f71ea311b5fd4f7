import { Vector2 } from 'three';
import { expect, test } from 'vitest';
import { uncoveredRuns, withoutDuplicates } from './coverage.js';
import { lengthOf } from './polyline.js';
import { readSvg } from './read-svg.js';

const linesOf = (shapes: string, viewBox = '0 0 1600 1200') =>
  readSvg(`<svg viewBox="${viewBox}"><g stroke="black">${shapes}</g></svg>`).lines;

test.each([
  ['<path d="M0 0h30v40Z"/>', 120],
  ['<path d="M0 0L30 40M100 0l0 10"/>', 60],
  ['<path d="M100 0A100 100 0 1 0 0 100"/>', 150 * Math.PI],
  // Both are the parabola y = x² / 100, from 0 to 100.
  ['<path d="M0 0Q50 0 100 100"/>', 147.89],
  ['<path d="M0 0C33.333 0 66.667 33.333 100 100"/>', 147.89],
  ['<circle cx="5" r="50"/>', 100 * Math.PI],
  ['<ellipse rx="20" ry="10" transform="rotate(30)"/>', 96.88],
  ['<rect width="3" height="4"/><line x2="3" y2="4"/><polygon points="0,0 3,0 3,4"/>', 31],
  ['<path d="M0 0h9" stroke="none"/><defs><path d="M0 0h9"/></defs><path d="M0 0h1"/>', 1],
])('%s has its known length', (shapes, length) => {
  expect(lengthOf(...linesOf(shapes)) / length).toBeCloseTo(1, 3);
});

test('the viewBox and nested transforms place a line', () => {
  const shapes = '<g transform="translate(10 0)"><path transform="scale(2)" d="M1 15H6"/></g>';
  expect(linesOf(shapes, '10 20 160 120')).toEqual([[new Vector2(20, 100), new Vector2(120, 100)]]);
});

test('a fine polygon covers its circle, and a coarse one does not', () => {
  const circle = linesOf('<circle r="100"/>');
  const polygon = (sides: number) =>
    Array.from({ length: sides + 1 }, (_, i) =>
      new Vector2(100, 0).rotateAround(new Vector2(), (2 * Math.PI * i) / sides),
    );
  expect(uncoveredRuns(circle, [polygon(36)], 0.5)).toEqual([]);
  expect(lengthOf(...uncoveredRuns(circle, [polygon(18)], 0.5))).toBeGreaterThan(400);
});

test('what two lines share counts once', () => {
  const lines = linesOf('<path d="M0 0H100M150 0H50M0 1H100"/>');
  expect(lengthOf(...withoutDuplicates(lines))).toBeCloseTo(250, 0);
});
