import { grouped } from '../mesh/grouped.js';

/** What the other names in a file say about one that ends in a number. */
interface Evidence {
  /** The number is no higher than a count of the namesakes would reach. */
  isCount: boolean;
  /** The name occurs without the number too. */
  hasOriginal: boolean;
  /** The file draws all the namesakes from one mesh. */
  isInstance: boolean;
}

const isBackedCount = ({ isCount, hasOriginal, isInstance }: Evidence): boolean =>
  isCount && (hasOriginal || isInstance);

/**
 * How programs number copies, each with the evidence that it needs. The more a form looks like a size or a part number,
 * the more that is. A number after a blank, as in `Marker 2`, is always the author's.
 */
const COPY_MARKS: [form: RegExp, isBelieved: (evidence: Evidence) => boolean][] = [
  // After a short number, it may be a ratio: `Gearbox 1:5`.
  [/(?<=(?:^|[\s_=])\d{1,2}):(\d{1,3})$/, isBackedCount],
  // Inventor and Fusion; SolidWorks and Onshape.
  [/:(\d{1,3})$/, ({ isCount, isInstance }) => isCount || isInstance],
  [/ ?<(\d{1,3})>$/, ({ isCount, isInstance }) => isCount || isInstance],
  // Blender; but `Shim 0.002` and `Shim .002` are sizes.
  [/(?<=[^\d\s])\.(0\d\d)$/, () => true],
  [/(?<=\S)\.(\d{3})$/, ({ isCount, hasOriginal }) => isCount && hasOriginal],
  // Fusion, Unity and file managers; CATIA.
  [/ ?\((\d{1,3})\)$/, isBackedCount],
  [/(?<=[^\d\s])\.(\d{1,2})$/, isBackedCount],
  // Exporters that make names unique; FreeCAD and 3ds Max.
  [/_(\d{1,3})$/, isBackedCount],
  [/(?<=\p{L})(0\d\d)$/u, isBackedCount],
  // SolidWorks' mesh formats; but a dash number is also a variant of a part.
  [/-([1-9]\d{0,2})$/, ({ isCount, isInstance }) => isCount && isInstance],
];

/** From here on, a count may have more digits than its form allows. */
const LONG_COUNT = 100;
/** A copy of a copy gets a further mark. */
const MOST_MARKS = 8;

/** What exporters call a part that its author never named. */
const MADE_UP_NAME = /^(body|solid|shell|brep|mesh|node|object|group|geometry|defaultMaterial|NAUO)(?:[_.]?\d+)?$/i;

/** `Object` for `Object_12`, and nothing for a name that an author gave. */
export const madeUpStem = (name: string): string | undefined => (name ? MADE_UP_NAME.exec(name)?.[1] : '');

/** With or without the marks of a copy. */
export const isMadeUp = (name: string): boolean => madeUpStem((marksOf(name).at(-1) as Mark).text) !== undefined;

export interface NamedCopy {
  name: string;
  /** The same for the parts that the file draws from one mesh, if that is the author's doing. */
  definition?: object;
}

/** Each name without the numbers that a program added to tell copies apart. */
export function withoutCopyMarks(copies: readonly NamedCopy[]): string[] {
  const all = copies.map(({ name, definition }) => ({ marks: marksOf(name), definition, stem: '' }));
  for (const family of grouped(all, ({ marks }) => marks.at(-1)?.text).values()) {
    const names = new Map(family.map(({ marks }) => [marks[0].text, marks.at(-2)?.number ?? 0]));
    const highest = highestCount(names.values());
    const [{ definition }] = family;
    const isInstance = definition !== undefined && family.every((copy) => copy.definition === definition);
    for (const copy of family) {
      const kept = copy.marks.find(({ number = 0, isBelieved }, at) => {
        const hasOriginal = copy.marks.slice(at + 1).some(({ text }) => names.has(text));
        return !isBelieved?.({ isCount: number <= highest, hasOriginal, isInstance });
      });
      copy.stem = (kept as Mark).text;
    }
  }
  const stems = new Map(all.map(({ marks, stem }) => [marks[0].text, stem]));
  const continued = stemsOfLongCounts(stems);
  return all.map(({ marks, stem }) => continued.get(marks[0].text) ?? stem);
}

/** Deleted copies leave gaps, so a count may reach twice the number of its members. What lies beyond is no member. */
function highestCount(numbers: Iterable<number>): number {
  const highestFor = (members: number): number => 2 * members + 2;
  const sorted = Float64Array.from(numbers).sort();
  return highestFor(1 + sorted.findLastIndex((number, at) => number <= highestFor(at + 1)));
}

/** Alone, `Bolt100` is a type. In a count that began at `Bolt001`, it has the stem of that. */
function stemsOfLongCounts(stems: Map<string, string>): Map<string, string> {
  const numbered = [...stems].flatMap(([name, stem]) => {
    const [, before, digits, after] = /^(.*\D)(\d+)(\D?)$/s.exec(name) ?? [];
    return digits ? [{ name, stem, number: Number(digits), form: `${before}0${after}` }] : [];
  });
  const continued = new Map<string, string>();
  for (const count of grouped(numbered, ({ form }) => form).values()) {
    const [first] = count.sort((a, b) => a.number - b.number);
    const highest = first.stem === first.name ? 0 : highestCount(count.map(({ number }) => number));
    for (const { name, number } of count)
      if (number >= LONG_COUNT && number <= highest) continued.set(name, first.stem);
  }
  return continued;
}

interface Mark {
  /** The name up to and with this mark. */
  text: string;
  number?: number;
  isBelieved?: (evidence: Evidence) => boolean;
}

/** From the last mark inwards, and then what is left. */
function marksOf(name: string): Mark[] {
  const marks: Mark[] = [];
  let text = name.normalize().trim();
  while (marks.length < MOST_MARKS) {
    const [form, isBelieved] = COPY_MARKS.find(([own]) => text.search(own) > 0) ?? [];
    const match = form?.exec(text);
    if (!match) break;
    marks.push({ text, number: Number(match[1]), isBelieved });
    text = text.slice(0, match.index).trimEnd();
  }
  return [...marks, { text }];
}
