uniform sampler2D study;
uniform float colorful;
uniform float strokeSize;
uniform float strokeAngle;
uniform float wobble;
uniform int seed;
uniform float boil;

// Each layer of strokes: its angle, and the darkness at which it begins and is complete.
const vec3 LAYERS[4] = vec3[4](vec3(0.0, 0.07, 0.46), vec3(38.0, 0.41, 0.68), vec3(-41.0, 0.58, 0.8), vec3(83.0, 0.7, 0.9));

void main() {
  uint drawing = inkDrawingNumber(seed, boil);
  vec4 phases = inkRandoms(drawing);
  InkPaper paper = inkPaper();
  vec4 drift = inkDrift(130.0, phases);
  vec4 tremor = inkTremor(33.0, drift);
  float unit = inkScale * wobble;

  vec2 waver = (1.2 * drift.xy + 0.3 * tremor.xy) * unit;
  InkPatch first = inkPatch(waver);
  InkPatch second = inkSecondPatch(waver);
  vec4 seen = inkRead(study, waver);
  float darkness = max(seen.a - 1.0, 0.0);
  float size = strokeSize * inkScale;
  // The pen works in bursts, each a little too open or too close.
  darkness *= 1.0 + 0.2 * min(wobble, 1.0) * (inkScribble(first, second, 46.0 * size, phases.xy).r - 0.6);
  // Ink spreads a little along the paper's fibres.
  InkNib nib = InkNib(4.7 * size, 1.45 * (1.0 + 0.6 * inkNight * darkness * darkness) * (0.85 + 0.3 * paper.tooth) * size, 190.0 * size, 0.3 * min(wobble, 1.5));
  float bare = 1.0;
  for (int at = 0; at < LAYERS.length(); at++) {
    vec3 layer = LAYERS[at];
    float density = (darkness - layer.y) / (layer.z - layer.y);
    InkStroke stroke = inkHatch(first, second, strokeAngle + layer.x, nib, density, inkHash(drawing + uint(at)));
    // Where the shade or the surface ends abruptly, each stroke stops a little short, by its own amount.
    vec2 ahead = waver + stroke.direction * stroke.number * 9.0 * unit;
    float isWanted = step(layer.y - 0.06, inkRead(study, ahead).a - 1.0);
    bare *= 1.0 - stroke.coverage * isWanted * inkOwnCover(ahead);
  }
  vec4 ink = inkInFog(seen.rgb, inkFogDepth(waver));
  vec4 pigment = tintUnder(seen.rgb, 0.34 * (1.0 - colorful) * inkOwnCover(waver) * (1.0 - inkHaze(inkFogDepth(waver))));
  pigment = inkLay(pigment, ink.rgb, 0.96 * (1.0 - bare) * ink.a);

  // A nib bears down on the side away from the light, and skips now and then on the side toward it.
  InkLine line = inkLine(waver);
  float weight = 0.92 + 0.24 * dot(line.inward, vec2(-0.55, 0.83)) * float(line.kind <= INK_SILHOUETTE);
  // Inside the outline, it bears down harder where one form passes in front of another.
  weight *= line.kind == INK_SILHOUETTE ? 1.35 : 1.0;
  weight += min(wobble, 1.0) * (0.2 * drift.z + 0.13 * tremor.z + 0.1 * (paper.tooth - 0.5));
  weight *= clamp((1.2 + (drift.w + 0.2 * tremor.w) * min(wobble, 1.0)) * 4.0, 0.0, 1.0);
  float coverage = inkCoverage(line.distancePx * inkSamplesPerPx, line.halfWidthPx * weight * inkTaper(line, waver) * inkSamplesPerPx);
  pigment = inkLay(pigment, line.color.rgb, line.color.a * coverage);
  inkFragColor = inkOnPaper(pigment, inkPrimed(paper, waver), waver);
}
