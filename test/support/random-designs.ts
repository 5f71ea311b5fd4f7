import { seededRandom } from '../io/support.js';

export type Point = [number, number, number];

/** Equal holes. `axis` leads into the material. */
export interface Drilling {
  diameter: number;
  /** Unset for through holes. */
  depth?: number;
  hasPoint?: boolean;
  counterbore?: { diameter: number; depth: number };
  /** The diameter of one of 90°. */
  countersink?: number;
  entries: Point[];
  axis: Point;
  /** Set if they are evenly spaced on a circle about the z axis. */
  pitchCircle?: number;
}

/** The numbers that a part is built from. Slots, pockets and bosses are made from above. */
export interface Design {
  name: string;
  /** It has a corner at the origin. A ledge lowers its top from `x` on. */
  plate?: { size: Point; radius?: number; chamfer?: number; ledge?: { x: number; z: number } };
  /** It starts at the origin, and both its ends have the chamfer. */
  turned?: { axis: 0 | 2; steps: { diameter: number; length: number }[]; chamfer?: number };
  drillings: Drilling[];
  slot?: { ends: [Point, Point]; width: number; depth?: number };
  pocket?: { centre: Point; size: [number, number]; radius: number; depth: number };
  boss?: { base: Point; diameter: number; height: number };
}

const DOWN: Point = [0, 0, -1];

function diceOf(seed: number) {
  const random = seededRandom(7919 * seed + 1);
  // Neighbouring seeds start alike.
  for (let round = 0; round < 8; round++) random(1);
  const between = (least: number, most: number, step = 1) =>
    +(least + step * random(Math.max(0, Math.floor((most - least) / step)) + 1)).toFixed(6);
  return {
    between,
    chance: (share: number) => random(100) < 100 * share,
    pick: <T>(items: T[]) => items[between(0, items.length - 1)],
  };
}

type Dice = ReturnType<typeof diceOf>;

function holeIn(thickness: number, diameter: number, { pick, between }: Dice): Omit<Drilling, 'entries' | 'axis'> {
  return pick([
    { diameter },
    { diameter },
    { diameter, depth: between(2, thickness - 0.35 * diameter - 0.5, 0.5), hasPoint: pick([true, false]) },
    { diameter, counterbore: { diameter: diameter + between(3, 5, 0.5), depth: between(1.5, thickness - 2, 0.5) } },
    { diameter, countersink: diameter + between(2, 4, 0.5) },
  ]);
}

const widthOf = ({ diameter, counterbore, countersink }: Partial<Drilling>) =>
  counterbore?.diameter ?? countersink ?? diameter ?? 0;

export function randomPlate(seed: number): Design {
  const dice = diceOf(seed);
  const { between, chance, pick } = dice;
  const [length, width, thickness] = [between(90, 180, 5), between(55, 85, 2.5), between(6, 14)];
  const corner = pick([{}, { radius: between(3, 6) }, { chamfer: between(2, 5) }]);
  const ledge = chance(0.25) ? { x: length - between(10, 18), z: between(2, thickness - 2) } : undefined;
  const design: Design = {
    name: `plate-${seed}`,
    plate: { size: [length, width, thickness], ...corner, ledge },
    drillings: [],
  };
  const boxes: number[][] = [];
  /** Moves these offsets to where there is room, if there is any. */
  const place = (offsets: number[][], [halfX, halfY]: number[]): Point[] | undefined => {
    for (let attempt = 0; attempt < 60; attempt++) {
      const [x, y] = [between(8, length, 0.5), between(8, width, 0.5)];
      const own = offsets.map(([dx, dy]) => [x + dx - halfX, y + dy - halfY, x + dx + halfX, y + dy + halfY]);
      const isInside = own.every(
        (box) => box[0] > 5 && box[1] > 5 && box[2] < (ledge?.x ?? length) - 5 && box[3] < width - 5,
      );
      const isApart = (a: number[], b: number[]) =>
        a[0] > b[2] + 3 || b[0] > a[2] + 3 || a[1] > b[3] + 3 || b[1] > a[3] + 3;
      if (!isInside || !own.every((box) => boxes.every((other) => isApart(box, other)))) continue;
      boxes.push(...own);
      return offsets.map(([dx, dy]) => [x + dx, y + dy, thickness]);
    }
    return undefined;
  };
  const lattice = (columns: number, rows: number, pitchX: number, pitchY: number) =>
    Array.from({ length: columns * rows }, (_, at) => [(at % columns) * pitchX, Math.floor(at / columns) * pitchY]);
  const sets = [
    [pick([4.5, 5.5, 6.6]), lattice(between(2, 3), 2, between(20, 32), between(18, 30))],
    [pick([3, 3.3, 4.2]), lattice(between(3, 5), 1, between(10, 15, 0.5), 0)],
    [pick([8, 10, 12]), lattice(1, 1, 0, 0)],
  ] as const;
  for (const [index, [diameter, offsets]] of sets.entries()) {
    const hole = holeIn(thickness, diameter, dice);
    const isFeasible = (hole.depth ?? 0) + 0.31 * diameter < thickness;
    const entries =
      isFeasible && (index === 0 || chance(0.7)) && place(offsets, [widthOf(hole) / 2, widthOf(hole) / 2]);
    if (entries) design.drillings.push({ ...hole, entries, axis: DOWN });
  }
  const [slotWidth, travel] = [between(5, 8), between(8, 20)];
  const [middle] = (chance(0.5) && place([[0, 0]], [(travel + slotWidth) / 2, slotWidth / 2])) || [];
  if (middle) {
    const [from, to] = [-1, 1].map((way): Point => [middle[0] + (way * travel) / 2, middle[1], thickness]);
    design.slot = { ends: [from, to], width: slotWidth, depth: pick([undefined, between(2, thickness - 2)]) };
  }
  const size: [number, number] = [between(18, 30), between(10, 16)];
  const [centre] = (chance(0.4) && place([[0, 0]], [size[0] / 2, size[1] / 2])) || [];
  if (centre) design.pocket = { centre, size, radius: pick([0, 2.5]), depth: between(2, thickness - 2, 0.5) };
  const diameter = between(9, 15, 2);
  const [base] = (chance(0.3) && place([[0, 0]], [diameter / 2, diameter / 2])) || [];
  if (base) design.boss = { base, diameter, height: between(3, 9) };
  return design;
}

export function randomFlange(seed: number): Design {
  const dice = diceOf(seed);
  const { between, chance, pick } = dice;
  const bore = between(12, 40, 2);
  const hub = bore + between(10, 20, 2);
  const thickness = between(8, 16);
  const hole = holeIn(thickness, pick([5.5, 6.6, 9]), dice);
  const pitchCircle = hub + 2 * Math.ceil(widthOf(hole) / 2) + between(6, 14, 2);
  const steps = [{ diameter: pitchCircle + 2 * Math.ceil(widthOf(hole) / 2) + between(6, 14, 2), length: thickness }];
  if (chance(0.7)) steps.push({ diameter: hub, length: between(6, 30) });
  const height = steps.reduce((sum, { length }) => sum + length, 0);
  const count = pick([3, 4, 5, 6, 8]);
  const start = pick([0, Math.PI / count]);
  const entries = Array.from({ length: count }, (_, at): Point => {
    const angle = start + (2 * Math.PI * at) / count;
    return [(pitchCircle / 2) * Math.cos(angle), (pitchCircle / 2) * Math.sin(angle), thickness];
  });
  const counterbore = chance(0.4) ? { diameter: bore + between(3, 5), depth: between(3, height - 3) } : undefined;
  return {
    name: `flange-${seed}`,
    turned: { axis: 2, steps, chamfer: pick([undefined, 1, 1.5]) },
    drillings: [
      { diameter: bore, counterbore, entries: [[0, 0, height]], axis: DOWN },
      { ...hole, entries, axis: DOWN, pitchCircle },
    ],
  };
}

export function randomShaft(seed: number): Design {
  const { between, chance, pick } = diceOf(seed);
  const count = between(3, 5);
  const peak = between(1, count - 2);
  const steps = [{ diameter: between(12, 18), length: between(24, 40) }];
  for (let at = 1; at < count; at++) {
    const before = steps[at - 1].diameter;
    steps.push({
      diameter: at > peak ? Math.max(before - between(2, 4), before / 2 + 3) : before + between(3, 8),
      length: between(12, 40),
    });
  }
  const [first, second] = steps;
  const design: Design = {
    name: `shaft-${seed}`,
    turned: { axis: 0, steps, chamfer: pick([undefined, 0.5, 1]) },
    drillings: [],
  };
  if (chance(0.5)) {
    const [from, to] = [between(5, 7), first.length - between(5, 7)].map((x): Point => [x, 0, first.diameter / 2]);
    design.slot = { ends: [from, to], width: pick([4, 5]), depth: pick([2.5, 3]) };
  }
  if (chance(0.5)) {
    const entry: Point = [first.length + between(4, second.length - 4), 0, second.diameter / 2];
    design.drillings.push({ diameter: pick([3, 4]), entries: [entry], axis: DOWN });
  }
  const last = steps[count - 1];
  const length = steps.reduce((sum, step) => sum + step.length, 0);
  if (chance(0.4))
    design.drillings.push({
      diameter: 2.5,
      depth: between(5, 9),
      hasPoint: true,
      entries: [[length, 0, 0]],
      axis: [-1, 0, 0],
    });
  if (chance(0.5)) {
    const [width, beyond] = [pick([1.1, 1.6, 2]), between(3, 5)];
    const groove = { diameter: last.diameter - pick([1, 1.5]), length: width };
    steps.splice(-1, 1, { ...last, length: last.length - width - beyond }, groove, { ...last, length: beyond });
  }
  return design;
}

/** One of each kind, or as many as `INKWRIGHT_SEEDS` asks for, from `INKWRIGHT_FIRST_SEED`. */
export function randomDesigns(usualSeed: number): Design[] {
  const firstSeed = Number(process.env.INKWRIGHT_FIRST_SEED ?? usualSeed);
  const seeds = Array.from({ length: Number(process.env.INKWRIGHT_SEEDS ?? 1) }, (_, at) => firstSeed + at);
  return seeds.flatMap((seed) => [randomPlate(seed), randomFlange(seed), randomShaft(seed)]);
}

/** Where a turned part's steps begin and end. */
export const shouldersOf = ({ steps }: NonNullable<Design['turned']>): number[] =>
  steps.reduce((all, { length }, at) => all.concat(+(all[at] + length).toFixed(6)), [0]);

export function sizeOf({ plate, turned, boss }: Design): Point {
  if (!turned)
    return (plate as NonNullable<Design['plate']>).size.map(
      (side, axis) => side + (axis === 2 ? (boss?.height ?? 0) : 0),
    ) as Point;
  const widest = Math.max(...turned.steps.map(({ diameter }) => diameter));
  return [0, 1, 2].map((axis) => (axis === turned.axis ? (shouldersOf(turned).at(-1) as number) : widest)) as Point;
}

/** The next issue of a design: most sizes change a little, a hole moves far, and with `drops` its last holes go. */
export function revised(original: Design, seed: number, drops: boolean = false): Design {
  const { between, chance } = diceOf(1000 + seed);
  const design = structuredClone(original);
  const { plate, turned, drillings, slot, pocket, boss } = design;
  if (drops) drillings.pop();
  const others = [...(slot?.ends ?? []), pocket?.centre, boss?.base].filter((point) => point !== undefined);
  const points = [...drillings.flatMap(({ entries }) => entries), ...others];
  /** Moves all that lies at or beyond a place. */
  const stretch = (axis: number, at: number, by: number): void => {
    for (const point of points) if (point[axis] >= at) point[axis] += by;
  };
  for (const drilling of drillings) if (chance(0.5)) drilling.diameter = +(drilling.diameter + 0.4).toFixed(1);
  if (plate) {
    const [before, after, wider, thicker] = [between(0, 20, 10), between(25, 40, 5), between(0, 10, 5), between(0, 2)];
    stretch(0, 0, before);
    stretch(2, 0, thicker);
    plate.size = [plate.size[0] + before + after, plate.size[1] + wider, plate.size[2] + thicker];
    if (plate.ledge) plate.ledge.x += before + after;
    if (plate.radius) plate.radius -= 1;
    if (pocket) pocket.size[0] += 1;
    if (slot) slot.ends[1][0] += 0.5;
    for (const { entries } of drillings) {
      const shift = between(-1, 1, 0.5);
      if (entries.length > 1) for (const entry of entries) entry[1] += shift;
      else entries[0][0] = (plate.ledge?.x ?? plate.size[0]) - 14;
    }
  } else if (turned?.axis === 2) {
    const [wider, thicker] = [between(2, 10, 2), between(0, 3)];
    stretch(2, 0, thicker);
    turned.steps[0] = { diameter: turned.steps[0].diameter + 2 * wider, length: turned.steps[0].length + thicker };
    for (const ring of drillings.filter(({ pitchCircle }) => pitchCircle)) {
      const scale = 1 + wider / (ring.pitchCircle as number);
      ring.entries = ring.entries.map(([x, y, z]) => [scale * x, scale * y, z]);
      ring.pitchCircle = (ring.pitchCircle as number) + wider;
    }
  } else if (turned) {
    const [at, longer] = [between(0, 2), between(4, 20)];
    stretch(0, shouldersOf(turned)[at + 1], longer);
    turned.steps[at].length += longer;
    for (const point of points) if (point[2] > 0) point[2] += 0.5;
    for (const step of turned.steps) step.diameter += 1;
  }
  return design;
}
