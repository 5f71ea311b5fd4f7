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
#ifdef INK_OWN_LINES
  bool isOurs = inkSeedPainter(seed) == inkPainterOf(inkLook);
#else
  bool isOurs = seed.z != 0u && inkSeedPainter(seed) == 0u;
#endif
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

// If the line passes within `slackPx` of covering the place that was asked about, the way from there onto the surface that
// owns it; or else `otherwisePx`.
vec2 inkTowardOwner(InkLine line, float slackPx, vec2 otherwisePx) {
  // It ends a little way in, since at its very rim a round surface is seen edge on, and its patch is unsteady.
  vec2 towardPx = line.inward * max(dot(line.toLinePx, line.inward) + 2.0 + 2.0 * inkScale, 0.0);
  return line.distancePx < 1.3 * line.halfWidthPx + slackPx ? towardPx : otherwisePx;
}

// Whether the line that was found at this offset carries on so far: 1 both ways, a half at its end, and 0 for a speck.
float inkLineRun(InkLine line, vec2 offsetPx, float lengthPx) {
  float run = 0.0;
  for (int side = -1; side <= 1; side += 2) {
    vec2 probePx = offsetPx + line.toLinePx + float(side) * lengthPx * vec2(line.inward.y, -line.inward.x);
    uvec4 seed = texelFetch(inkNearestSeeds, inkTexel(probePx), 0);
    float missPx = (distance(inkSeedMiddle(seed), gl_FragCoord.xy + probePx * inkSamplesPerPx) - 0.5 * float(inkSeedCell)) / inkSamplesPerPx;
    run += seed.z == 0u ? 0.0 : 0.5 * clamp(2.2 - 3.4 * missPx / lengthPx, 0.0, 1.0);
  }
  return run;
}
