import { BoxGeometry, ExtrudeGeometry, Path, Shape } from 'three';
import { layOutManual } from '../../src/documents/manual/manual.js';
import { leavesOf } from '../../src/page/items.js';
import { parseScene } from '../../src/parse/index.js';
import { modelOf, part, tube, turned } from '../stage/support.js';

export const resolver = { read: () => Promise.reject(new Error('The tests read no file.')) };

export const manualScene = (settings = {}) =>
  parseScene({ version: 1, models: [{ source: 'kit.glb', up: 'y' }], manual: {}, fills: 'none', ...settings });

export const layOut = async (model, settings = {}, options = {}) =>
  layOutManual(await manualScene(settings), [model], { format: 'pdf', resolver, ...options });

export const textsOf = (pages, role?) =>
  pages
    .flatMap(({ layers }) => leavesOf(layers))
    .filter((item) => item.type === 'text' && (!role || item.role === role));

export const wordsOf = (pages, role?) => textsOf(pages, role).map(({ text }) => text);

export function groupsOf(items, role) {
  return items.flatMap((item) => [
    ...(item.role === role ? [item] : []),
    ...groupsOf(item.items ?? item.layers ?? [], role),
  ]);
}

/** Level, from y = 0 up, with upright holes at these x and z. */
export function plate([width, height, depth], holes, radius = 2.7) {
  const shape = new Shape().moveTo(-width / 2, -depth / 2).lineTo(width / 2, -depth / 2);
  shape.lineTo(width / 2, depth / 2).lineTo(-width / 2, depth / 2);
  for (const [x, z] of holes) shape.holes.push(new Path().absarc(x, -z, radius, 0, 2 * Math.PI, true));
  return new ExtrudeGeometry(shape, { depth: height, bevelEnabled: false, curveSegments: 12 }).rotateX(-Math.PI / 2);
}

/** The underside of its head is at y = 0. */
export const screw = (diameter, length) =>
  turned([
    [0, -length],
    [diameter / 2, -length],
    [diameter / 2, 0],
    [0.85 * diameter, 0],
    [0.85 * diameter, 0.7 * diameter],
    [0, 0.7 * diameter],
  ]);

/** A base, a lid that is screwed to it through washers, and a knob on the lid. */
export function kit(
  {
    holes = [
      [-30, 0],
      [30, 0],
    ],
    knob = 'Knob',
    width = 80,
    unit = 'mm',
  } = {},
  more = [],
) {
  const [bolt, washer] = [screw(5, 16), tube(5, 2.65, 1)];
  return modelOf(
    [
      part('Base', plate([width, 14, 50], holes, 2.5)),
      part('Lid', plate([76, 4, 40], holes), [0, 14, 0]),
      ...holes.flatMap(([x, z]) => [part('Washer', washer, [x, 18.5, z]), part('Screw', bolt, [x, 19, z])]),
      ...(knob ? [part(knob, new BoxGeometry(16, 12, 16), [0, 24, 0])] : []),
      ...more,
    ],
    { unit },
  );
}
