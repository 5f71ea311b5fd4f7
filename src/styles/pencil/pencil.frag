uniform sampler2D study;
uniform vec4 lineColor;
uniform float smudge;
uniform float colorful;
uniform float strokeSize;
uniform float strokeAngle;
uniform float wobble;
uniform int seed;
uniform float boil;

// Each layer of strokes: its angle, and the darkness at which it begins and is complete.
const vec3 LAYERS[4] = vec3[4](vec3(-4.0, -0.01, 0.26), vec3(7.0, 0.18, 0.5), vec3(41.0, 0.38, 0.7), vec3(-27.0, 0.58, 0.9));

float reachedFrom(vec2 slipPx) {
  float cover = inkOwnCover(slipPx);
  if (inkPart() == 0.0) cover *= 0.65 * inkStray(slipPx);
  return cover;
}

// One pass of the pencil along the lines, which bears down and lifts off as `force` rises and falls.
vec4 traced(vec4 pigment, InkPaper paper, vec2 waver, float force) {
  InkLine line = inkLine(waver);
  force *= inkTaper(line, waver) * (line.kind == INK_OUTLINE ? 0.8 + 0.14 * dot(line.inward, vec2(-0.55, 0.83)) : line.kind == INK_SILHOUETTE ? 1.15 : 0.95);
  float halfWidthPx = line.halfWidthPx * (0.2 + 0.75 * force);
  float across = min(line.distancePx / (halfWidthPx + 0.5 / inkSamplesPerPx), 1.0);
  float coverage = inkCoverage(line.distancePx * inkSamplesPerPx, halfWidthPx * inkSamplesPerPx);
  return inkLay(pigment, line.color.rgb, line.color.a * coverage * graphite(paper, force * (1.0 - 0.45 * across * across)));
}

void main() {
  uint drawing = inkDrawingNumber(seed, boil);
  vec4 phases = inkRandoms(drawing);
  InkPaper paper = inkPaper();
  vec4 drift = inkDrift(170.0, phases);
  vec4 again = inkDrift(230.0, phases.zxwy);
  vec4 tremor = inkTremor(52.0, drift);
  float unit = inkScale * wobble;

  vec2 source = inkTowardSurface(vec2(0.0), min(12.0 * wobble, 14.0) * inkScale);
  InkPatch first = inkPatch(source);
  InkPatch second = inkSecondPatch(source);
  float size = strokeSize * inkScale;

  // The side of the lead lays a broad tone first, in strokes that each turn a little early or late.
  InkPatch broad = inkTurned(first, strokeAngle);
  vec4 rubbed = inkScribble(broad, inkTurned(second, strokeAngle), 6.0 * size, phases.xy);
  vec2 slip = inkStrokeDirection(broad) * (rubbed.g * 2.0 - 1.0) * 7.0 * unit;
  float cover = reachedFrom(slip);
  vec4 seen = inkRead(study, cover > 0.0 ? slip : source);
  // Shading is laid in bursts, each a little too light or too dark.
  float darkness = max(seen.a - 1.0, 0.0);
  float burst = 0.78 + 0.36 * inkScribble(broad, inkTurned(second, strokeAngle), 34.0 * size, phases.zw).r;
  darkness *= mix(burst, 1.05, inkNight * darkness);
  float broadTone = 0.02 + darkness * (0.36 + 0.9 * darkness);
  float bare = 1.0 - cover * mix(graphite(paper, broadTone * (0.85 * rubbed.r * rubbed.r + 0.1)), broadTone * (0.3 + 0.4 * rubbed.r), smudge);

  InkNib nib = InkNib(7.0 * size, (1.6 + 1.4 * paper.tooth) * size, 210.0 * size, 0.42 * min(wobble, 1.15));
  for (int at = 0; at < LAYERS.length(); at++) {
    vec3 layer = LAYERS[at];
    float density = (darkness - layer.y) / (layer.z - layer.y);
    InkStroke stroke = inkHatch(first, second, strokeAngle + layer.x, nib, density, inkHash(drawing + uint(at)));
    float slipPx = stroke.number * (4.0 + 8.0 * stroke.number * stroke.number);
    float force = stroke.pressure * (0.24 + 0.4 * darkness) * (1.0 + 0.42 * stroke.number);
    bare *= 1.0 - stroke.coverage * graphite(paper, force) * reachedFrom(stroke.direction * slipPx * unit);
  }
  float depth = inkFogDepth(source);
  vec3 own = seen.a > 0.0 ? seen.rgb : lineColor.rgb;
  vec4 lead = inkInFog(own, depth);
  vec4 pigment = tintUnder(own, (0.06 + 0.36 * rubbed.r) * (1.0 - colorful) * cover * (1.0 - inkHaze(depth)));
  pigment = inkLay(pigment, lead.rgb, (1.0 - bare) * lead.a);

  // A faint first try lies under the lines. They are made of two sets of strokes, which taper past each other in turn.
  float loose = min(wobble, 1.0);
  vec2 waver = (1.3 * drift.xy + 0.3 * tremor.xy) * unit;
  vec2 apart = (1.5 * again.yx + vec2(0.9, -0.9)) * unit;
  float force = 0.95 + (0.24 * drift.z + 0.16 * tremor.z) * loose;
  float turn = 2.6 * drift.w * loose;
  pigment = traced(pigment, paper, 5.5 * again.xy * unit, clamp(0.32 + 0.5 * again.z, 0.0, 0.48) * loose);
  pigment = traced(pigment, paper, waver + apart, force * clamp(1.2 + turn, 0.0, 1.0) * loose);
  pigment = traced(pigment, paper, waver - apart, force * clamp(1.2 - turn, 0.0, 1.0));
  inkFragColor = inkOnPaper(pigment, inkPrimed(paper, waver), waver);
}
