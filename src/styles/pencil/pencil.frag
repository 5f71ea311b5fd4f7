#include <hand>
#include <hatching>

uniform sampler2D study;
uniform vec4 lineColor;
uniform float shading;
uniform float localTone;
uniform float smudge;
uniform float colorful;
uniform float strokeSize;
uniform float strokeAngle;
uniform float wobble;
uniform int seed;
uniform float boil;

// Each layer of strokes: its angle, and the darkness at which it begins and is complete.
const vec3 LAYERS[4] = vec3[4](vec3(-4.0, -0.01, 0.26), vec3(7.0, 0.18, 0.5), vec3(41.0, 0.38, 0.7), vec3(-27.0, 0.58, 0.9));

// Graphite is soft: it greys the pits too, where wax would leave them bare.
float graphite(InkPaper paper, float force) {
  return min(force, 1.0) * 0.5 + 0.5 * inkCatch(paper, force, 0.9);
}

// One pass of the pencil along the lines, which bears down and lifts off as `force` rises and falls.
vec4 traced(vec4 pigment, InkPaper paper, vec2 waver, float force) {
  InkLine line = inkLine(waver);
  force *= inkTaper(line, waver) * (line.kind == INK_OUTLINE ? 0.9 + 0.14 * dot(line.inward, vec2(-0.55, 0.83)) : line.kind == INK_SILHOUETTE ? 1.25 : 1.05);
  float halfWidthPx = line.halfWidthPx * (0.3 + 0.75 * force);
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
  bool isBeyond = inkPart() == 0.0;
  float cover = inkStray(slip, isBeyond);
  vec4 seen = inkRead(study, cover > 0.0 ? slip : source);
  // Shading is laid in bursts, each a little too light or too dark.
  float darkness = inkDarkness(seen, shading, localTone);
  darkness *= 0.78 + 0.36 * inkScribble(broad, inkTurned(second, strokeAngle), 34.0 * size, phases.zw).r;
  float broadTone = 0.04 + darkness * (0.4 + 0.8 * darkness);
  float bare = 1.0 - cover * mix(graphite(paper, broadTone * (0.85 * rubbed.r * rubbed.r + 0.1)), broadTone * (0.3 + 0.4 * rubbed.r), smudge);

  InkNib nib = InkNib(7.0 * size, 2.3 * size, 210.0 * size, 0.36 * min(wobble, 1.3));
  for (int at = 0; at < LAYERS.length(); at++) {
    vec3 layer = LAYERS[at];
    float density = (darkness - layer.y) / (layer.z - layer.y);
    InkStroke stroke = inkHatch(first, second, strokeAngle + layer.x, nib, density, inkHash(drawing + uint(at)));
    float slipPx = stroke.number * (4.0 + 8.0 * stroke.number * stroke.number);
    float force = stroke.pressure * (0.22 + 0.34 * darkness) * (1.0 + 0.42 * stroke.number);
    bare *= 1.0 - stroke.coverage * graphite(paper, force) * inkStray(stroke.direction * slipPx * unit, isBeyond) * (isBeyond ? 0.6 : 1.0);
  }
  vec3 lead = inkFogged(mix(lineColor.rgb, seen.rgb * (0.3 + 0.5 * seen.rgb), colorful), inkDepth(source));
  vec4 pigment = inkLay(vec4(0.0), lead, 1.0 - bare);

  vec2 waver = (1.5 * drift.xy + 0.35 * tremor.xy) * unit;
  pigment = traced(pigment, paper, (5.0 * again.xy - 0.4 * tremor.yx) * unit, clamp(0.3 + 0.6 * again.z, 0.0, 0.6) * min(wobble, 1.0));
  pigment = traced(pigment, paper, waver, clamp(0.82 + (0.34 * drift.z + 0.17 * tremor.z) * min(wobble, 1.0), 0.0, 1.15));
  inkFragColor = inkOnPaper(pigment, paper, waver);
}
