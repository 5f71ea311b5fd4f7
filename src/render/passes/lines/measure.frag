// Turns the staircase of detected edges into seeds that lie on the smooth line, each with its owner's pen.
out uvec4 seed;

struct Run {
  // In samples; 0 when there is no edge here.
  float length;
  // Where the true line passes, across the run, and its slope.
  float offset;
  float slope;
};

// Where lines touch, each follows only edges of its own weight: 0 none, 1 tangent, 2 inner, 3 outline.
float weightOf(float kind) {
  return kind == 0.0 ? 0.0 : kind == float(INK_TANGENT + 1) ? 1.0 : kind == float(INK_OUTLINE + 1) ? 3.0 : 2.0;
}

float followedWeight;

bool hasEdge(ivec2 texel, ivec2 across) {
  return weightOf(dot(texelFetch(inkEdges, inkClampTexel(texel), 0).xy, vec2(across))) >= followedWeight;
}

// Walks to one end of a straight run of edges. Gives its distance, the side to which the staircase steps there,
// whether that step is taller than one sample, and whether the line simply stops.
vec4 runEnd(ivec2 start, ivec2 across, int direction) {
  ivec2 along = across.yx;
  int steps = 0;
  while (steps < INK_LONGEST_RUN && hasEdge(start + along * direction * (steps + 1), across)) steps++;
  ivec2 corner = start + along * (direction > 0 ? steps : -steps - 1);
  bvec2 turns = bvec2(hasEdge(corner + across, along), hasEdge(corner, along));
  int side = steps == INK_LONGEST_RUN ? 0 : int(turns.x) - int(turns.y);
  bool isTall = side != 0 && hasEdge(corner + across * (side > 0 ? 2 : -1), along);
  return vec4(float(steps) + 0.5, float(side), float(isTall), float(!any(turns)));
}

Run measureRun(ivec2 texel, ivec2 across, float kind) {
  vec4 back = runEnd(texel, across, -1);
  vec4 ahead = runEnd(texel, across, 1);
  float span = back.x + ahead.x;
  // One sample beside a tall step is merely the step of a run that goes the other way.
  if (weightOf(kind) < followedWeight || (span < 1.5 && back.z + ahead.z > 0.0)) return Run(0.0, 0.0, 0.0);
  // Facets that only touch at a vertex can differ by more than any that share an edge, and would leave a speck.
  if (span < 1.5 * (back.w + ahead.w)) return Run(0.0, 0.0, 0.0);

  // The line crosses each step half way up, but turns a true corner.
  vec2 heights = 0.5 * vec2(back.y, ahead.y) * (1.0 - vec2(back.z, ahead.z));
  float share = back.x / span;
  if (heights.x * heights.y < 0.0) return Run(span, mix(heights.x, heights.y, share), (heights.y - heights.x) / span);
  float ramp = min(heights.x == heights.y ? span * 0.5 : span, float(INK_LONGEST_RUN));
  return Run(span, dot(heights, max(1.0 - vec2(back.x, ahead.x) / ramp, 0.0)), 0.0);
}

vec4 lineColor(vec3 pen, vec4 surfaceColor, float depth) {
  int bits = int(pen.y);
  vec3 color = pen.y < 0.0 ? inkShadeAtNight(surfaceColor.rgb * -pen.y) : vec3(ivec3(bits >> 16, bits >> 8, bits) & 255) / 255.0;
  return inkInFog(color, depth) * vec4(1.0, 1.0, 1.0, pen.z * mix(INK_GLASS_LINE_ALPHA, 1.0, surfaceColor.a));
}

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec2 kinds = texelFetch(inkEdges, texel, 0).xy;
  // The depth test drops such a sample in any case, but software GL would first do all its reads.
  seed = uvec4(0u);
  if (kinds == vec2(0.0)) return;
  followedWeight = max(max(weightOf(kinds.x), weightOf(kinds.y)), 1.0);
  Run upright = measureRun(texel, ivec2(1, 0), kinds.x);
  Run level = measureRun(texel, ivec2(0, 1), kinds.y);
  bool isLevel = level.length >= upright.length;
  ivec2 across = isLevel ? ivec2(0, 1) : ivec2(1, 0);
  vec3 run = isLevel ? vec3(level.length, level.offset, level.slope) : vec3(upright.length, upright.offset, upright.slope);
  int kind = max(int(isLevel ? kinds.y : kinds.x) - 1, 0);

  // The nearer surface owns the line. Flush ones are told apart by number, so that rounding cannot make them flicker.
  vec4 here = inkSurfaceAt(texel);
  vec4 there = inkSurfaceAt(texel + across);
  bool isFlush = abs(here.y - there.y) < 0.02 * inkSampleSize(here.y);
  bool ownsHere = kind == INK_OUTLINE ? here.z > 0.0 : isFlush ? here.z <= there.z : here.y < there.y;
  vec4 owner = ownsHere ? here : there;
#ifdef INK_GLASS
  // Glass also ends where something opaque stands in front of it or behind it.
  if (kind == INK_OUTLINE) kind = INK_SILHOUETTE;
#endif

  InkFinish finish = inkFinish(inkFinishOf(owner));
  vec3 pen = inkPen(inkFinishOf(owner), kind);
  vec4 surfaceColor = texelFetch(inkColorBuffer, inkClampTexel(ownsHere ? texel : texel + across), 0);
  vec2 inward = (vec2(across) - vec2(across.yx) * run.z) * (ownsHere ? -1.0 : 1.0);
  float width = pen.x * inkSamplesPerPx;
  // CAD faces keep their lines whole, as their true edges are.
  if (inkFaceOf(owner) == 0) {
    float thinned = inkThinned(width, owner, texel, ownsHere ? -across : across, normalize(inward));
    // No pen draws finer than a pixel; from there on a line fades, and then is dropped.
    float drawn = max(thinned, min(width, inkSamplesPerPx));
    float strength = thinned / max(drawn, 1e-6);
    pen.z *= strength;
    width = strength < 0.05 ? 0.0 : drawn;
  }
  seed = inkPackSeed(
    gl_FragCoord.xy + vec2(across) * (0.5 + run.y),
    0.5 * width,
    inward,
    kind,
    (finish.drawsOwnLines ? inkPainterOf(finish.look) : 0u) | (pen.y < 0.0 ? 32u : 0u),
    lineColor(pen, surfaceColor, inkFogDepth(owner))
  );
  if (run.x == 0.0 || width == 0.0 || (kind == INK_SILHOUETTE && climbsSteadily(texel, across, here, there))) seed = uvec4(0u);
}
