/** What tidying takes for a flaw. Lengths are in line widths, so a thinner line or a larger picture keeps more. */
export const THRESHOLDS = {
  /** Parts that are drawn by their contour alone. */
  smallParts: {
    /** Across a narrower part, the two sides of a hole and of the contour cannot all keep `density.leastSpacing`. */
    largest: 5.7,
  },
  /** Outline loops that a heavy line would fill. A loop's breadth is a slit's width, or a circle's radius. */
  slivers: {
    narrowestGap: 2,
    narrowestIsland: 2.5,
    /** A longer island, such as a wire or a sheet seen from its edge, keeps its weight. */
    longestIsland: 80,
  },
  /** Loose branches, which a smooth mesh's contour has wherever one piece of it runs under the next. */
  spurs: {
    longest: 6,
    /** A longer one goes too when it stays within `hugging` of another line. */
    longestHugging: 30,
    hugging: 2.5,
  },
  /** Lines that would only thicken others. */
  nearDuplicates: {
    /** Dashes this near to a line look like a flaw of it. */
    sameHidden: 0.7,
    /** A path goes whole when `mergedShare` of it is this near to others, or to the heavier outline. */
    merged: 0.9,
    mergedWithOutline: 1.3,
    /** Each edge of a CAD face is meant, such as the two sides of a clearance, and so gives way later. */
    mergedCadEdge: 0.6,
    mergedShare: 0.9,
    /** A path shorter than this gives way to longer ones of any kind, lest it cut them up. */
    short: 5,
  },
  /** Threads and fine ribs, which clot into a blot. */
  density: {
    /** Ink is measured over three cells of this size each way. */
    cell: 3,
    /** A place is dense when this share of it would be ink. Lines that cross stay readable for longer. */
    inkShare: 0.8,
    parallelInkShare: 0.46,
    /** There, a path goes when `tooNearShare` of it is this near to others. */
    leastSpacing: 1.9,
    leastSpacingFromOutline: 2.4,
    tooNearShare: 0.8,
  },
  /** Small paths that lead nowhere. */
  specks: {
    /** An end this near to another line is not loose. */
    touching: 0.75,
    /**
     * The least extent that is kept, with no end, one end and both ends touching, and then for a loop. The rows are for
     * a clean mesh, a scan or a cracked mesh, and a cracked scan.
     */
    smallest: [
      [9, 4, 0.5, 1.5],
      [14, 8, 3, 4],
      [26, 14, 5, 8],
    ],
    /** A path is a loop when its ends are within this share of its extent of each other. */
    ringGap: 0.15,
    /** A line of one edge that touches nothing is a triangle that is folded over. */
    longestFold: 30,
  },
} as const;
