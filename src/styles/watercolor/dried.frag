// Dries the washes: pigment runs where the paper is wet, gathers at rims where it is not, and settles in the grain.

uniform sampler2D washes;
uniform float rims;
uniform float bleed;
uniform float granulation;
uniform float wobble;
uniform int seed;
uniform float boil;

const int TAPS = 10;
const mat2 GOLDEN_TURN = mat2(-0.7373688, 0.6754903, -0.6754903, -0.7373688);

// The mean over a disc. Its taps turn with the tooth, so that their pattern passes for grain.
vec3 washesAround(float radiusPx, float turns) {
  vec2 arm = inkWaves(turns + vec4(0.0, 0.25, 0.0, 0.0)).xy * radiusPx;
  vec3 sum = vec3(0.0);
  for (int at = 0; at < TAPS; at++) {
    sum += inkRead(washes, arm * (float(at) + 0.7) / float(TAPS)).rgb;
    arm = GOLDEN_TURN * arm;
  }
  return sum / float(TAPS);
}

void main() {
  uint drawing = inkDrawingNumber(seed, boil);
  InkPaper paper = inkPaper();
  vec4 wet = inkRead(washes, vec2(0.0));
  vec4 drift = inkDrift(190.0, inkRandoms(drawing));

  float feathers = inkNoise(inkPixel() / (9.0 * inkScale), drawing) + inkNoise(inkPixel() / (26.0 * inkScale), drawing);
  float running = smoothstep(0.4, 0.95, wet.a) * min(2.0 * bleed, 1.0);
  vec3 run = washesAround(running * bleed * (40.0 + 13.0 * feathers) * inkScale, 3.0 * paper.tooth);
  vec3 rim = max(wet.rgb - washesAround(9.0 * inkScale, 2.0 * paper.tooth), 0.0);
  // Colour creeps out along the fibres and stops at a frilled front; the shape that it left stays in view.
  vec3 crept = max(run - wet.rgb, 0.0);
  crept *= smoothstep(0.0, 0.1, inkLuma(crept) + 0.045 * feathers - 0.01);
  vec3 absorbance = wet.rgb + running * (1.15 * crept - 0.3 * max(wet.rgb - run, 0.0)) + rim / (1.0 + rim) * rims * (3.8 + 1.6 * drift.w) * (1.0 - running);
  absorbance = settled(absorbance, paper, granulation * (0.4 + 0.35 * wet.a));

  vec2 waver = 1.6 * drift.xy * inkScale * wobble;
  paper = inkPrimed(paper, waver);

  // A glaze only takes light away: over its own paper, this colour and alpha multiply it by what is let through.
  // The washes are already thinned by fog. On a surface, it is their cover that fog should thin, and not their depth.
  float cover = inkInFog(paper.color, inkFogDepth(waver)).a;
  vec3 through = exp(-absorbance / max(cover, 0.02));
  float least = min(through.r, min(through.g, through.b));
  vec4 paint = cover * vec4(paper.color * (through - least), 1.0 - least);

  // The lines are from the tip of a small brush, and get lost where the paper is wet.
  InkLine line = inkLine(waver);
  float force = clamp(0.72 + 0.4 * drift.z + 0.12 * feathers - 0.3 * running, 0.0, 1.0);
  float coverage = inkCoverage(line.distancePx * inkSamplesPerPx, line.halfWidthPx * (0.45 + 0.7 * force) * inkTaper(line, waver) * inkSamplesPerPx);
  paint = inkLay(paint, line.color.rgb, line.color.a * coverage * inkCatch(paper, force, 0.9) * 0.85);
  inkFragColor = inkOnPaper(paint, paper, waver);
}
