// Broad, level strokes. A pale sky is a light hand with a strong crayon, and a dark one two coats on a rubbed ground.
uniform float pressure;
uniform float strokeSize;
uniform float wobble;
uniform int seed;
uniform float boil;

const float STROKE_PX = 17.0;

void main() {
  vec4 phases = inkRandoms(inkDrawingNumber(seed, boil));
  InkPatch sheet = inkSkyPatch();
  InkPaper paper = inkPaper(sheet);
  vec4 strokes = inkScribbleOn(sheet, STROKE_PX * strokeSize * inkScale, phases.xy);
  // Each stroke turns a little early or late at the rim of a cloud.
  vec4 sky = inkSky(inkStrokeDirection(sheet) * (strokes.g * 2.0 - 1.0) * 22.0 * inkScale * min(wobble, 1.0));
  vec3 color = inkHaloed(sky.rgb, inkHalo() * (0.4 + 1.2 * strokes.g));
  float depth = 1.0 - min(color.r, min(color.g, color.b));
  float dark = 1.0 - max(sky.r, max(sky.g, sky.b));
  vec3 crayon = 1.0 - (1.0 - color) * max(0.5 / (depth + 0.08), 1.0);
  crayon += dark * dark * (0.5 * crayon + vec3(0.03, 0.05, 0.2));

  vec4 pigment = rubbedGround(paper, crayon, 1.55 * dark * dark);
  float force = (0.4 + pressure) * clamp(2.6 * depth - 0.16, 0.0, 0.8 + 0.4 * dark) * (0.14 + 1.15 * strokes.r);
  pigment = rubbedOn(pigment, paper, crayon, force, 1.0);
  pigment = rubbedOn(pigment, paper, darkerCrayon(color) + 0.4 * color, strokes.b * clamp(2.6 * dark - 0.8, 0.0, 1.2), 0.85);
  inkFragColor = vec4(pigment.rgb + (1.0 - pigment.a) * paper.color, sky.a);
}
