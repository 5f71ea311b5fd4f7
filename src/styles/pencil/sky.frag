// The side of a coloured pencil, rubbed level across the sky, and then its point wherever that is dark.
uniform vec4 lineColor;
uniform float smudge;
uniform float colorful;
uniform float strokeSize;
uniform float wobble;
uniform int seed;
uniform float boil;

void main() {
  uint drawing = inkDrawingNumber(seed, boil);
  vec4 phases = inkRandoms(drawing);
  InkPatch sheet = inkSkyPatch();
  InkPaper paper = inkPaper(sheet);
  float size = strokeSize * inkScale;
  vec4 rubbed = inkScribble(sheet, sheet, 8.0 * size, phases.xy);
  vec4 sky = inkSky(inkStrokeDirection(sheet) * (rubbed.g * 2.0 - 1.0) * 7.0 * inkScale * wobble);
  sky.rgb = inkHaloed(sky.rgb, inkHalo());
  vec4 lead = inkToShow(sky.rgb);
  float dark = 1.0 - max(sky.r, max(sky.g, sky.b));
  float tone = lead.a * (0.7 + 0.2 * dark);
  float bare = 1.0 - mix(graphite(paper, tone * (0.55 + 0.8 * rubbed.r)), tone * (0.6 + 0.4 * rubbed.r), smudge);

  InkNib nib = InkNib(7.0 * size, (1.6 + 1.4 * paper.tooth) * size, 300.0 * size, 0.42 * min(wobble, 1.15));
  for (int at = 0; at < 2; at++) {
    float density = 2.5 * (tone - 0.05 - 0.5 * float(at));
    InkStroke stroke = inkHatch(inkTurned(sheet, 5.0 + 24.0 * float(at)), nib, density, inkHash(drawing + uint(at)));
    bare *= 1.0 - stroke.coverage * graphite(paper, stroke.pressure * (0.2 + 0.6 * tone) * (1.0 + 0.42 * stroke.number));
  }
  inkFragColor = vec4(mix(mix(lead.rgb, lineColor.rgb, 0.15 * (1.0 - colorful)), paper.color, bare), sky.a);
}
