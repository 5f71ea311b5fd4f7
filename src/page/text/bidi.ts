import bidiFactory, { type Bidi } from 'bidi-js';

// The package's types declare a default export, where its CommonJS file exports the function itself.
const bidi = (bidiFactory as unknown as () => Bidi)();

export type Direction = 'ltr' | 'rtl';

/** A stretch of one direction, in reading order. */
export interface Run {
  text: string;
  direction: Direction;
}

const directionAt = (level = 0): Direction => (level % 2 ? 'rtl' : 'ltr');

/** A paragraph runs the way of its first letter. */
export const directionOf = (text: string): Direction => directionAt(bidi.getEmbeddingLevels(text).paragraphs[0]?.level);

/** A line's runs from left to right, by the Unicode bidirectional algorithm (UAX #9), with brackets mirrored. */
export function runsOf(line: string): Run[] {
  const embedding = bidi.getEmbeddingLevels(line);
  const { levels } = embedding;
  const spans: { first: number; last: number }[] = [];
  for (const index of bidi.getReorderedIndices(line, embedding)) {
    const span = spans.at(-1);
    if (span && levels[index] === levels[span.first] && index === span.last + 1) span.last = index;
    else if (span && levels[index] === levels[span.first] && index === span.first - 1) span.first = index;
    else spans.push({ first: index, last: index });
  }
  return spans.map(({ first, last }) => {
    const [text, direction] = [line.slice(first, last + 1), directionAt(levels[first])];
    return { text: direction === 'rtl' ? mirrored(text) : text, direction };
  });
}

const mirrored = (text: string): string => text.replace(/./gu, (one) => bidi.getMirroredCharacter(one) ?? one);
