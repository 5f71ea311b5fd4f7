import { leavesOf } from '../../page/items.js';
import { startOf } from '../../page/text/text.js';
import type { Dimension, Group, Point, Text } from '../../page/types.js';
import { degreesOf } from '../notation.js';
import { type DimensionStyle, tags } from './document.js';
import type { Entity, Plane } from './geometry.js';
import { asMtext, DASHES } from './text.js';

/** An angle is that between two lines, since LibreCAD draws none that is given by three points. */
const TYPES = { linear: 0, angle: 2 };
/** The block is this dimension's alone, and its text stays where it was put. */
const OWN_BLOCK = 32;
const PLACED_TEXT = 128;
const MIDDLE_CENTRE = 5;
const DIMLFAC = 144;

/** For a program that draws dimensions anew, in heights of the text. */
const SIZES = { arrow: 0.9, gap: 0.25, extensionOffset: 0.3, extensionOverrun: 0.5 };

const textsOf = ({ items }: Group): Text[] => leavesOf(items).filter((item) => item.type === 'text');
const wordsOf = (group: Group): string[] => textsOf(group).map(({ text }) => text);

export function dimensionStyleOf(groups: Group[], plane: Plane): DimensionStyle | undefined {
  const [text] = groups.flatMap(textsOf);
  if (!text) return undefined;
  const height = plane.length(text.size * text.typeface.capHeightEm);
  const fractions = groups.flatMap(wordsOf).flatMap((words) => words.match(/(?<=\d\.)\d+/g) ?? []);
  return {
    textHeight: height,
    arrow: SIZES.arrow * height,
    gap: SIZES.gap * height,
    extensionOffset: SIZES.extensionOffset * height,
    extensionOverrun: SIZES.extensionOverrun * height,
    decimals: fractions.reduce((most, { length }) => Math.max(most, length), 0),
  };
}

/** `block` holds the group's own items, which most programs show until the dimension is edited. */
export function dimensionEntity(
  group: Group,
  dimension: Dimension,
  block: string,
  plane: Plane,
  { decimals }: DimensionStyle,
): Entity {
  const { definition, measure, own } = geometryOf(dimension, plane);
  const factor = dimension.type === 'angle' ? 1 : +(dimension.unitsPerMm / plane.unitsPerMm).toPrecision(10);
  const lines = mtextOf(textsOf(group));
  // `<>` stands for the measured length, which then follows an edit. Some programs know only one scale for it.
  const number = String(+measure.toFixed(decimals));
  const isLive = dimension.type === 'linear' && factor === 1 && lines.match(/[\d.]+/g)?.at(-1) === number;
  const at = lines.lastIndexOf(number);
  const words = isLive ? `${lines.slice(0, at)}<>${lines.slice(at + number.length)}` : lines;
  const common = tags([70, TYPES[dimension.type] | OWN_BLOCK | PLACED_TEXT, 71, MIDDLE_CENTRE, 42, measure, 1, words]);
  const points = plane.point(10, ...definition) + plane.point(11, ...middleOf(textsOf(group), definition));
  const scale = tags([1001, 'ACAD', 1000, 'DSTYLE', 1002, '{', 1070, DIMLFAC, 1040, factor, 1002, '}']);
  return [
    'DIMENSION',
    `100\nAcDbDimension\n2\n${block}\n${points}${common}3\nStandard\n${own}${factor === 1 ? '' : scale}`,
  ];
}

/** Each text is a line, but for two deviations, which MTEXT stacks with `\S` in the line of their size. */
function mtextOf(texts: Text[]): string {
  const pieces = texts.map(({ text, role }, at) => {
    const words = asMtext(text.replaceAll(DASHES, '-'));
    if (role === 'upper deviation') return `{\\H0.62x;\\S${words}^ `;
    if (role === 'lower deviation') return `${words};}`;
    if (texts[at - 1]?.role === 'lower deviation') return words.replace(/^[^)\]]/, ' $&');
    return at === 0 ? words : `\\P${words}`;
  });
  return pieces.join('');
}

/** The point of group code 10, the measure in drawing units or radians, and the tags of the dimension's own type. */
function geometryOf(dimension: Dimension, plane: Plane): { definition: Point; measure: number; own: string } {
  const points = (first: number, ...all: Point[]): string =>
    all.map((point, index) => plane.point(first + index, ...point)).join('');
  if (dimension.type === 'linear') {
    const { from, to, through, angleRad } = dimension;
    const [cos, sin] = [Math.cos(angleRad), Math.sin(angleRad)];
    const ahead = (start: Point): number => (to[0] - start[0]) * cos + (to[1] - start[1]) * sin;
    return {
      definition: [through[0] + ahead(through) * cos, through[1] + ahead(through) * sin],
      measure: plane.length(Math.abs(ahead(from))),
      own: `100\nAcDbAlignedDimension\n${points(13, from, to)}50\n${degreesOf(-angleRad)}\n100\nAcDbRotatedDimension\n`,
    };
  }
  const { vertex, through } = dimension;
  const turnTo = ([x, y]: Point, [startX, startY]: Point): number => {
    const turn = Math.atan2(vertex[1] - y, x - vertex[0]) - Math.atan2(vertex[1] - startY, startX - vertex[0]);
    return (turn + 2 * Math.PI) % (2 * Math.PI);
  };
  // The angle runs anticlockwise from the first line to the second, which ends in the point of code 10.
  const isInOrder = turnTo(through, dimension.from) <= turnTo(dimension.to, dimension.from);
  const [from, to] = isInOrder ? [dimension.from, dimension.to] : [dimension.to, dimension.from];
  const own = `100\nAcDb2LineAngularDimension\n${points(13, vertex, from, vertex, through)}`;
  return { definition: to, measure: turnTo(to, from), own };
}

function middleOf(texts: Text[], otherwise: Point): Point {
  const middles = texts.map((text) => {
    const { size, typeface, angleRad = 0 } = text;
    const [along, up] = [(size * typeface.widthEm(text.text)) / 2, (size * typeface.capHeightEm) / 2];
    const [[x, y], cos, sin] = [startOf(text), Math.cos(angleRad), Math.sin(angleRad)];
    return [x + along * cos + up * sin, y + along * sin - up * cos];
  });
  const mean = (axis: number): number => middles.reduce((sum, middle) => sum + middle[axis], 0) / middles.length;
  return middles.length > 0 ? [mean(0), mean(1)] : otherwise;
}
