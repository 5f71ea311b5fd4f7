// Lays the wet washes. The result is how much of each primary they absorb, and how wet the paper is.
#include <hand>

uniform sampler2D study;
uniform float pigment;
uniform float shading;
uniform float wobble;
uniform int seed;
uniform float boil;

// Three unrelated clouds that ride on the surface and keep their size on the picture.
vec3 cloudsOn(InkPatch sheet, float sizePx, uint salt) {
  float level = log2(sizePx * sqrt(0.5 * (dot(sheet.alongSlope, sheet.alongSlope) + dot(sheet.acrossSlope, sheet.acrossSlope))));
  vec3 sum = vec3(0.0);
  // Of these octaves, the finest fades in as the coarsest fades out.
  for (int at = 0; at < 5; at++) {
    float octave = floor(level) + 1.0 - float(at);
    float below = level + 1.0 - octave;
    float weight = min(below, 1.0) * min(5.0 - below, 1.0) * exp2(-0.72 * max(below - 1.0, 0.0));
    sum += weight * inkHills(sheet.place * vec2(0.75, 1.0) * exp2(-octave), salt + uint(int(octave))) * vec3(1.0, 0.45, 0.45);
  }
  return sum;
}

// A grey part is painted as a painter mixes grey: from a blue and an earth, which part a little on the paper.
vec3 absorbanceOf(vec3 color, float parting) {
  float high = max(color.r, max(color.g, color.b));
  float greyness = max(1.0 - 6.0 * (high - min(color.r, min(color.g, color.b))), 0.0) * min((1.0 - high) * 6.0, 1.0);
  vec3 absorbance = -log(0.06 + 0.94 * color);
  vec3 grey = mix(vec3(0.5, 0.22, 0.02), vec3(0.0, 0.14, 0.42), smoothstep(0.0, 1.1, parting));
  return absorbance * (1.0 + parting * vec3(-0.1, 0.16, -0.04)) + greyness * grey;
}

void main() {
  uint drawing = inkDrawingNumber(seed, boil);
  InkPaper paper = inkPaper();
  vec4 drift = inkDrift(140.0, inkRandoms(drawing).yxwz);
  vec2 ragged = inkHills(inkPixel() / (17.0 * inkScale), drawing).yz;
  float grit = paper.tooth - 0.5;
  vec2 astray = (3.2 * drift.xy + 0.8 * ragged + 1.1 * grit) * inkScale * wobble;

  vec4 seen = inkRead(study, astray);
  InkPatch first = inkPatch(astray);
  InkPatch second = inkSecondPatch(astray);
  vec2 shares = normalize(vec2(first.share + 1e-4, second.share));
  vec3 clouds = shares.x * cloudsOn(first, 150.0 * inkScale, drawing) + shares.y * cloudsOn(second, 150.0 * inkScale, drawing);
  vec2 shift = inkRandoms(drawing).xy;
  vec4 brush = inkScribble(first, second, 42.0 * inkScale, shift);
  float wetness = smoothstep(-0.1, 0.7, drift.z + 0.5 * clouds.x);
  float shade = seen.a - 1.0;

  // The brush leaves the brightest lights bare, and skips over the tooth where it runs dry.
  float laid = shade + 0.045 * clouds.x + 0.13 * (brush.r - 0.5) + 0.02 * grit;
  float wash = smoothstep(-0.004, 0.004, laid + 0.015) * (0.5 + 0.5 * smoothstep(0.0, 0.25, shade));
  // Where water crept back into a drying wash, it pushed the pigment out to a frilled edge.
  float bloom = clouds.x + 0.02 * grit + 0.03 * ragged.x - 0.5;
  wash *= 1.0 - 0.36 * clouds.x * 0.8 + (bloom > 0.0 ? -0.22 * exp(-bloom * 5.0) : 0.2 * exp(bloom * 12.0));

  // Two glazes, hard-edged on dry paper and soft on wet.
  float softness = 0.004 + 0.1 * wetness * wetness;
  float edge = shade - 0.07 * clouds.x + 0.16 * (brush.b - 0.45) + 0.012 * grit;
  float glazes = 0.55 * smoothstep(-softness, softness, edge - 0.27) + 0.6 * smoothstep(-softness, softness, edge + 0.06 * clouds.y - 0.52);
  glazes *= 1.0 + 0.25 * clouds.x;

  float depth = inkDepth(astray);
  vec3 own = absorbanceOf(inkFogged(seen.rgb, depth), clouds.x + 0.25 * clouds.z);
  float clearness = 1.0 - inkFogged(vec3(0.0), depth).r + inkFogged(vec3(1.0), depth).r - 1.0;
  vec3 absorbance = own * wash * (0.25 + 0.75 * pigment) + (0.5 * own + clearness * vec3(0.46, 0.46, 0.24)) * glazes * shading * 1.3;
  inkFragColor = vec4(absorbance * min(seen.a, 1.0) * inkOwnCover(astray), wetness);
}
