uniform usampler2D inkNearestSeeds;
uniform int inkSeedCell;

// The nearest line. Far from any, and near those of other styles, its width is 0 and its distance huge.
struct InkLine {
  float distancePx;
  float halfWidthPx;
  // From the place that was asked about to the middle of the line.
  vec2 toLinePx;
  // Across the line, toward the surface that owns it.
  vec2 inward;
  vec4 color;
  int kind;
  // No colour was asked for, so it is a darker shade of its surface.
  bool isShade;
};

InkLine inkLine(vec2 offsetPx) {
  uvec4 seed = texelFetch(inkNearestSeeds, inkTexel(offsetPx), 0);
  vec2 place = gl_FragCoord.xy + offsetPx * inkSamplesPerPx;
  vec2 inward = inkSeedInward(seed);
  bool isOurs = seed.z != 0u && (inkSeedPainter(seed) == 0u || inkSeedPainter(seed) == inkPainterOf(inkLook));
  return InkLine(
    isOurs ? inkSeedDistance(seed, inward, place, inkSeedCell) / inkSamplesPerPx : 1e6,
    isOurs ? inkSeedHalfWidth(seed) / inkSamplesPerPx : 0.0,
    inward * dot(inkSeedMiddle(seed) - place, inward) / inkSamplesPerPx,
    inward,
    inkSeedColor(seed),
    inkSeedKind(seed),
    (seed.z & 32u) != 0u
  );
}

InkLine inkLine() {
  return inkLine(vec2(0.0));
}
