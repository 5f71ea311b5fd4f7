import { DisjointSets } from '../../src/mesh/disjoint-sets.js';
import { grouped } from '../../src/mesh/grouped.js';
import type { Page } from '../../src/page/types.js';
import { type Design, shouldersOf, sizeOf } from '../support/random-designs.js';
import { groupsOf, type Length, lengthsOn, wordsOf } from './reading.js';

/** In millimetres of the model: how exactly a place is read off the paper, and a number is written. */
const SLACK = { place: 0.03, number: 0.0051 };

/** Two places along an axis. */
type Link = [axis: number, from: number, to: number];

/** A built feature. */
interface Fact {
  name: string;
  /** All that a note of it may say. */
  numbers: number[];
  /** What the sheet must say of it: each in words, or else by dimensions that link two places. */
  needs: [words: RegExp | undefined, link?: Link, isOptional?: boolean][];
}

const numbersIn = (words: string): number[] => (words.match(/\d+(\.\d+)?/g) ?? []).map(Number);
const phrase = (pattern: string) => new RegExp(`(?<![\\d.])${pattern.replace(/(\d)\.(\d)/g, '$1\\.$2')}(?![\\d.])`);

function factsOf(design: Design): Fact[] {
  const { plate, turned, drillings, slot, pocket, boss } = design;
  const located = (point: number[]): Fact['needs'] =>
    (plate ? [0, 1] : [turned?.axis ?? 0]).map((axis) => [undefined, [axis, 0, point[axis]]]);
  const facts: Fact[] = drillings.map(
    ({ diameter, depth, counterbore, countersink, entries, axis: way, pitchCircle }) => {
      const axis = way.findIndex(Boolean);
      const below = (own: number): Link => [axis, entries[0][axis], entries[0][axis] + way[axis] * own];
      const isBore = axis === turned?.axis && !pitchCircle;
      const size = `${entries.length > 1 ? `${entries.length}× ` : ''}Ø${diameter}`;
      const needs: Fact['needs'] = [[phrase(isBore || depth ? size : `${size} THRU`)]];
      if (depth) needs.push([phrase(`${size} × ${depth} DEEP`), below(depth)]);
      if (counterbore) {
        const words = `Ø${counterbore.diameter}`;
        needs.push(
          [phrase(words)],
          [phrase(`${size} .*CBORE ${words} × ${counterbore.depth} DEEP`), below(counterbore.depth)],
        );
      }
      if (countersink) needs.push([phrase(`${size} .*CSK Ø${countersink} × 90°`)]);
      if (pitchCircle) needs.push([phrase(`Ø${pitchCircle} PCD`)], [phrase(`${size} .*EQUALLY SPACED`)]);
      else if (!isBore) needs.push(...entries.flatMap(located));
      const numbers = [
        entries.length,
        diameter,
        depth,
        counterbore?.diameter,
        counterbore?.depth,
        countersink,
        countersink && 90,
        pitchCircle,
      ];
      return { name: size, numbers: numbers.filter((own) => own !== undefined), needs };
    },
  );
  if (plate) {
    const { size, radius, chamfer, ledge } = plate;
    const sides = size.map((side, axis): Fact['needs'][0] => [
      axis === 2 ? phrase(`${side} THICK`) : undefined,
      [axis, 0, side],
    ]);
    facts.push({ name: 'the plate', numbers: [size[2]], needs: sides });
    if (radius) facts.push({ name: 'its corners', numbers: [4, radius], needs: [[phrase(`R${radius}`)]] });
    if (chamfer) facts.push({ name: 'its corners', numbers: [4, chamfer, 45], needs: [[phrase(`${chamfer} × 45°`)]] });
    if (ledge)
      facts.push({
        name: 'the ledge',
        numbers: [],
        needs: [
          [undefined, [0, 0, ledge.x]],
          [undefined, [2, 0, ledge.z]],
        ],
      });
  }
  for (const [at, { diameter }] of turned?.steps.entries() ?? []) {
    const { axis, chamfer } = turned as NonNullable<typeof turned>;
    const end = shouldersOf(turned as NonNullable<typeof turned>)[at + 1];
    facts.push({
      name: `step ${at + 1}`,
      numbers: [diameter],
      needs: [[phrase(`Ø${diameter}`)], [undefined, [axis, 0, end]]],
    });
    if (chamfer && at === 0)
      facts.push({ name: 'its ends', numbers: [2, chamfer, 45], needs: [[phrase(`${chamfer} × 45°`)]] });
  }
  if (slot) {
    const { ends, width, depth } = slot;
    const length = ends[1][0] - ends[0][0] + width;
    const words = `SLOT ${width} × ${length}`;
    const needs: Fact['needs'] = [
      [phrase(words), [0, ends[0][0], ends[1][0]]],
      [phrase(`${words} ${depth ? `× ${depth} DEEP` : 'THRU'}`)],
    ];
    facts.push({
      name: 'the slot',
      numbers: [width, length, depth ?? width],
      needs: [...needs, ...ends.flatMap(located)],
    });
  }
  if (pocket) {
    const { centre, size, radius, depth } = pocket;
    const [low, high] = [-0.5, 0.5].map((share) => size.map((side, axis) => centre[axis] + share * side));
    const needs: Fact['needs'] = [
      [phrase(`POCKET .*${depth} DEEP`), [2, centre[2], centre[2] - depth]],
      ...[low, high].flatMap(located),
    ];
    for (const axis of [0, 1])
      for (const side of [low, high])
        needs.push([phrase(`POCKET ${size[0]} × ${size[1]}`), [axis, centre[axis], side[axis]], true]);
    facts.push({
      name: 'the pocket',
      numbers: [...size, radius, depth],
      needs: radius ? [...needs, [phrase(`R${radius}`)]] : needs,
    });
  }
  if (boss) {
    const { base, diameter, height } = boss;
    const needs: Fact['needs'] = [
      [phrase(`Ø${diameter}`)],
      [phrase(`${height} HIGH`), [2, base[2], base[2] + height]],
      ...located(base),
    ];
    facts.push({ name: 'the boss', numbers: [diameter, height], needs });
  }
  return facts;
}

/** For each axis, every place at which the part was given something. */
function stationsOf(design: Design, facts: Fact[]): number[][] {
  const { turned, drillings } = design;
  const radii = [...(turned?.steps ?? []), ...drillings.flatMap((own) => [own, own.counterbore ?? own])].map(
    ({ diameter }) => diameter / 2,
  );
  const links = facts.flatMap(({ needs }) => needs.flatMap(([, link]) => (link ? [link] : [])));
  return [0, 1, 2].map((axis) => {
    const across = turned && turned.axis !== axis ? [0, ...radii.flatMap((radius) => [-radius, radius])] : [];
    const all = [...links.filter((link) => link[0] === axis).flatMap((link) => link.slice(1)), ...across].sort(
      (a, b) => a - b,
    );
    return all.filter((at, index) => index === 0 || at - all[index - 1] > 1e-6);
  });
}

/** All that a machinist could not read from the sheet of this design, or would read wrongly. */
export function faultsOn(page: Page, design: Design): string[] {
  const [facts, lengths] = [factsOf(design), lengthsOn(page)];
  const [stations, size] = [stationsOf(design, facts), sizeOf(design)];
  const notes = groupsOf(page, 'note').map(wordsOf);
  const said = [...notes, ...lengths.map(({ words }) => words)];
  const faults = notes
    .filter((note) => !facts.some(({ numbers }) => numbersIn(note).every((own) => numbers.includes(own))))
    .map((note) => `nothing was built as "${note}"`);
  for (const { words, ends } of lengths) {
    const [count, pitch, whole] = numbersIn(words);
    const isRight = Math.abs((whole ?? pitch ?? count) - Math.abs(ends[1] - ends[0])) < SLACK.number;
    if (!isRight || (whole && Math.abs(count * pitch - whole) > count * SLACK.number))
      faults.push(`"${words}" spans ${ends[1] - ends[0]}`);
  }
  const indexOf = (axis: number, place: number) => stations[axis].findIndex((at) => Math.abs(at - place) < SLACK.place);
  /** Each way to lay a row of dimensions on the part, with every end on a station. */
  const readingsOf = (row: Length[]): Link[][] => {
    const whole = [0, 1, 2].filter((axis) => Math.abs(size[axis] - row[0].span) < 2 * SLACK.place);
    return (whole.length > 0 ? whole : [0, 1, 2]).flatMap((axis) =>
      [1, -1].flatMap((way) => {
        const end = stations[axis].at(way > 0 ? 0 : -1) as number;
        // A detail shows only a piece of the part, which may be any piece.
        const origins = whole.length > 0 ? [end] : stations[axis].map((at) => at - way * row[0].ends[0]);
        const readings = origins.map((origin) =>
          row.flatMap(({ words, ends: [from, to] }) => {
            const steps = words.includes('=') ? numbersIn(words)[0] : 1;
            return Array.from(
              { length: steps },
              (_, step): Link => [
                axis,
                origin + way * from,
                origin + way * (from + ((step + 1) * (to - from)) / steps),
              ],
            );
          }),
        );
        return readings.filter((links) =>
          links.every(([, ...ends]) => ends.every((place) => indexOf(axis, place) >= 0)),
        );
      }),
    );
  };
  const rows = [...grouped(lengths, ({ row }) => row).values()];
  const readings = rows.map(readingsOf);
  for (const [at, row] of rows.entries())
    if (readings[at].length === 0)
      faults.push(`${row.map(({ words }) => words).join(', ')} do not all end on what was built`);
  const needs = facts.flatMap(({ name, needs }) =>
    needs.map(([words, link, isOptional]) => ({
      name,
      words,
      link,
      isOptional,
      isSaid: said.some((own) => words?.test(own)),
    })),
  );
  const missingWith = (links: Link[]): string[] => {
    const sets = stations.map(({ length }) => new DisjointSets(length));
    const known = needs.flatMap(({ link, isSaid }) => (link && isSaid ? [link] : []));
    for (const [axis, from, to] of [...links, ...known]) sets[axis].join(indexOf(axis, from), indexOf(axis, to));
    const isLinked = ([axis, from, to]: Link) =>
      sets[axis].leaderOf(indexOf(axis, from)) === sets[axis].leaderOf(indexOf(axis, to));
    return needs
      .filter(({ link, isSaid, isOptional }) => !isOptional && !isSaid && !(link && isLinked(link)))
      .map(
        ({ name, words, link }) => `${name} lacks ${link ? `${'xyz'[link[0]]} from ${link[1]} to ${link[2]}` : words}`,
      );
  };
  const choices = readings
    .filter((own) => own.length > 0)
    .reduce<Link[][]>((all, own) => all.flatMap((links) => own.map((more) => [...links, ...more])), [[]]);
  const [fewest] = choices.map(missingWith).sort((a, b) => a.length - b.length);
  return [...faults, ...new Set(fewest)];
}
