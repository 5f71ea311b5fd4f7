import type { Profile } from '../shape/profile.js';
import type { Station } from '../shape/section.js';
import type { Kind } from '../types.js';

/** What a shape and a name suggest. Whether it is used as that is settled with the joints. */
export interface Guess {
  kind: Kind;
  /** Whether a screw's head is at the low end of its profile. */
  isReversed?: boolean;
  /** Of a screw or a pin, as shares of its largest radius and of its length. */
  shank?: { radius: number; length: number };
  /** Its shape alone would also suit some other part, such as a short shaft. */
  isDoubtful?: boolean;
}

/** Proportions that take in the standard series, in diameters of the shank or of the bore. */
const HEAD_WIDTH = [1.25, 3.2];
const PLAIN_HEAD_WIDTH = 2.5;
const HEAD_HEIGHT = 1.6;
const NUT_WIDTH = 3;
const NUT_HEIGHT = [0.25, 2];
const WASHER_WIDTH = 4.5;
const WASHER_HEIGHT = 0.55;
const LEAST_PIN_LENGTH = 1.5;

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];
const shareOf = (stations: Station[], test: (station: Station) => boolean): number =>
  stations.filter(test).length / stations.length;

export function guessKind(profile: Profile | undefined, named: readonly Kind[]): Guess {
  if (!profile || profile.length === 0) return { kind: 'part' };
  const isBored =
    shareOf(profile.stations, ({ bore }) => bore > 0) > (named.includes('screw') || named.length === 0 ? 0.9 : 0.5);
  if (isBored) return { kind: ringKind(profile, named) };
  const isNamed = named.includes('screw');
  const [headed] = [false, true]
    .flatMap((isReversed) => headedScrew(profile, isReversed, isNamed) ?? [])
    .sort((a, b) => Number(a.isDoubtful) - Number(b.isDoubtful));
  return headed ?? rodKind(profile, named);
}

function ringKind({ stations, length, radius, isRound }: Profile, named: readonly Kind[]): Kind {
  const bore = median(stations.map((station) => station.bore));
  const [width, height] = [radius / bore, length / (2 * bore)];
  if (named.includes('bearing') && isRound && height > 0.1) return 'bearing';
  if (width > WASHER_WIDTH) return 'part';
  if (named.includes('insert')) return 'insert';
  const hasFlats = shareOf(stations, (station) => station.hasFlats) > 0.35;
  if (hasFlats && width < NUT_WIDTH && height > NUT_HEIGHT[0] && height < NUT_HEIGHT[1]) return 'nut';
  if (named.includes('nut') && height < 2 * NUT_HEIGHT[1]) return 'nut';
  return isRound && height < (named.includes('washer') ? 2 : 1) * WASHER_HEIGHT ? 'washer' : 'part';
}

function headedScrew(profile: Profile, isReversed: boolean, isNamed: boolean): Guess | undefined {
  const fromHead = isReversed ? profile.stations : profile.stations.toReversed();
  const { length: count } = fromHead;
  const widest = Math.max(...fromHead.map(({ outer }) => outer));
  const lastWide = fromHead.findLastIndex(({ outer }) => outer > widest / HEAD_WIDTH[0]);
  if (lastWide > 0.7 * count) return undefined;
  const radius = median(fromHead.slice(lastWide + 1).map(({ outer }) => outer));
  const neck = fromHead.findIndex(({ outer }, at) => at > lastWide && outer < 1.3 * radius);
  const [head, shank] = [fromHead.slice(0, neck), fromHead.slice(neck)];
  const isEven = shareOf(shank, ({ outer, bore }) => outer > 0.7 * radius && outer < 1.3 * radius && bore === 0) > 0.6;
  if (neck < 0 || !isEven) return undefined;
  const [width, height] = [widest / radius, ((neck / count) * profile.length) / (2 * radius)];
  const leeway = isNamed ? 2 : 1;
  if (width > leeway * HEAD_WIDTH[1] || height > leeway * HEAD_HEIGHT) return undefined;
  const hasDrive = shareOf(head, ({ bore, hasFlats }) => bore > 0 || hasFlats) > 0.25;
  const isSure = isNamed || hasDrive;
  if (!isSure && (width > PLAIN_HEAD_WIDTH || !profile.isRound)) return undefined;
  // A square peg with a square cap is no screw.
  if (!isNamed && shareOf(shank, ({ flats, outer }) => flats > 0.73 * outer) < 0.5) return undefined;
  // A countersunk head bears on its cone, so the shank is taken to start where the head is no longer at its widest.
  const seat = fromHead.findLastIndex(({ outer }) => outer > 0.9 * widest) + 1;
  return {
    kind: 'screw',
    isReversed,
    shank: { radius: radius / profile.radius, length: 1 - seat / count },
    isDoubtful: !isSure,
  };
}

/** A set screw has a socket at one end. A pin, a stud and a shaft differ only in their size and use. */
function rodKind({ stations, length, radius, isRound }: Profile, named: readonly Kind[]): Guess {
  const isPlain = isRound && shareOf(stations, ({ outer }) => outer > 0.85 * radius) > 0.75;
  if (!isPlain) return { kind: 'part' };
  const shank = { radius: 1, length: 1 };
  const [low, high] = [stations.slice(1, 6), stations.slice(-6, -1)].map((end) => end.every(({ bore }) => bore > 0));
  const isNamed = named.includes('screw');
  if (low !== high && length > radius) return { kind: 'screw', isReversed: low, shank, isDoubtful: !isNamed };
  if (length < 2 * LEAST_PIN_LENGTH * radius) return { kind: 'part' };
  return { kind: 'pin', shank, isDoubtful: !named.includes('pin') };
}
