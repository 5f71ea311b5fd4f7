// Long level strokes in an ink of the sky's colour, which cross as it darkens. Clouds are left bare.
uniform float strokeSize;
uniform float wobble;
uniform int seed;
uniform float boil;

// Each layer of strokes: its angle, and the darkness at which it begins and is complete.
const vec3 LAYERS[3] = vec3[3](vec3(0.0, 0.06, 0.5), vec3(27.0, 0.62, 0.86), vec3(-33.0, 0.76, 0.92));

void main() {
  uint drawing = inkDrawingNumber(seed, boil);
  InkPatch sheet = inkSkyPatch();
  InkPaper paper = inkPaper(sheet);
  vec4 sky = inkSky();
  sky.rgb = inkHaloed(sky.rgb, inkHalo());
  vec4 ink = inkToShow(sky.rgb);
  float dark = 1.0 - max(sky.r, max(sky.g, sky.b));
  float darkness = min(ink.a, 0.55 + 0.5 * dark);
  float size = strokeSize * inkScale;
  InkNib nib = InkNib(4.7 * size, (1.3 + 1.3 * dark * dark) * (0.85 + 0.3 * paper.tooth) * size, 340.0 * size, 0.3 * min(wobble, 1.5));
  float bare = 1.0;
  for (int at = 0; at < LAYERS.length(); at++) {
    vec3 layer = LAYERS[at];
    float density = (darkness - layer.y) / (layer.z - layer.y);
    bare *= 1.0 - inkHatch(inkTurned(sheet, layer.x), nib, density, inkHash(drawing + uint(at))).coverage;
  }
  vec4 pigment = inkLay(tintUnder(ink.rgb, 0.22 * ink.a + 0.55 * dark * dark), ink.rgb * (1.0 - 0.6 * dark * dark), 0.96 * (1.0 - bare));
  inkFragColor = vec4(pigment.rgb + (1.0 - pigment.a) * paper.color, sky.a);
}
