/** What counts as a line on a smooth shape. Lengths are in line widths, so a larger picture shows finer features. */
export const SMOOTH = {
  /** No feature is finer than this. */
  spacing: 2,
  /** Smoothing may sink a line under the facets by this many spacings, but no more than this many line widths. */
  slack: 0.6,
  mostSlack: 6,
  /** A contour that doubles back between two cusps and stays this near itself is one stroke. */
  swallowtail: { width: 1.5, length: 60 },
  ridges: {
    /** How often the curvature is blurred to give that of the surroundings. */
    surroundBlurs: 10,
    /** Foreshortening makes a bend look no more than this many times as tight, or every contour would have a twin. */
    mostForeshortening: 2,
    /** At the default crease angle, a valley is clear if its curvature is that of this radius, */
    radius: 120,
    /** plus this share of that of its surroundings, and `roughness` of that of the whole shape. */
    prominence: 0.35,
    /**
     * Artists draw the valleys of a creature sooner than its ridges (Cole et al. 2008), and no line down the middle of a
     * limb. The edges of a machine count both ways. All take `cracked` times as much on a cracked mesh, which is noisier.
     */
    creature: { convex: 1.6, convexTightness: 2.2, roughness: 0.6, cracked: 1.2 },
    machine: { convex: 1.1, convexTightness: 1, roughness: 0.25, cracked: 1.6 },
    /** A line runs on while it is this share of clear. */
    faint: 0.7,
    /** A shorter piece that is nowhere clear is not worth testing for visibility. */
    leastFaintPoints: 6,
  },
  strokes: {
    /** Fragments this near each other are one line. */
    sameLine: 2,
    /** Those that are in line, by their direction over the given length, are joined across a gap. */
    gap: 10,
    inLineCos: 0.75,
    directionOver: 4,
    /** No gap is bridged over a line that runs across it at more than this. */
    acrossCos: 0.85,
    /** A stroke is drawn if the strength that it has beyond clear adds up to this over its length. */
    leastExcess: 5,
    /** On a cracked mesh, which is noisier, it takes this. */
    leastCrackedExcess: 10,
    /** The most that a ridge counts for, and what a contour or a crease of the facets does. */
    mostStrength: 2.5,
    contourStrength: 1.75,
  },
  fitting: {
    /** A stroke is cut where it runs this near beside another line, */
    clearance: 3,
    /** and goes whole if it stays this near for this share of its way. */
    nearDuplicate: 5.5,
    nearDuplicateShare: 0.7,
    /** An end is led on to a line that lies this near ahead of it. */
    lead: 7,
    aheadCos: 0.75,
    /** The least length of a stroke with no end, one end and both ends on other lines. A ring counts as the last. */
    shortest: [20, 13, 7],
  },
  /** Contours keep close to the surface that is shaded under them; a long ridge is drawn more freely than an eye is. */
  fairings: {
    contour: { step: [2, 2], passes: 4, mostMove: 0.75, cornerDeg: 55 },
    light: { step: [2, 2], passes: 4, mostMove: 1 },
    free: { step: [2, 4], passes: 12, mostMove: 1.5 },
  },
} as const;
