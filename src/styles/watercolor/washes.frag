// Lays the wet washes. The result is how much of each primary they absorb, and how wet the paper is.

uniform sampler2D study;
uniform float pigment;
uniform float shading;
uniform float blueGreys;
uniform float wobble;
uniform int seed;
uniform float boil;

// Paint is clearer than the thing it shows, and its darks still let light through. Its pigments part a little on the
// paper; a grey is mixed as painters mix it, from a blue and an earth.
vec3 absorbanceOf(vec3 color, float parting) {
  float high = max(color.r, max(color.g, color.b));
  float greyness = max(1.0 - 6.0 * (high - min(color.r, min(color.g, color.b))), 0.0) * min((1.0 - high) * 6.0, 1.0);
  vec3 hue = -log(0.05 + 0.95 * (color + 0.04) / (high + 0.04));
  float dark = 1.65 * (1.0 - high) * (1.0 - high);
  vec3 grey = mix(vec3(0.62, 0.34, 0.1), vec3(0.22, 0.25, 0.33), smoothstep(-0.5, 1.2, parting));
  return hue * (1.0 + parting * vec3(-0.08, 0.16, -0.1)) + dark + greyness * mix(vec3(0.3), grey, blueGreys);
}

void main() {
  uint drawing = inkDrawingNumber(seed, boil);
  vec4 phases = inkRandoms(drawing);
  InkPaper paper = inkPaper();
  vec4 drift = inkDrift(160.0, phases.yxwz);
  vec2 ragged = inkHills(inkPixel() / (21.0 * inkScale), drawing).yz;
  float grit = paper.tooth - 0.5;
  vec2 astray = (4.4 * drift.xy + 0.8 * ragged + 0.7 * grit) * inkScale * wobble;

  vec4 seen = inkRead(study, astray);
  InkPatch first = inkPatch(astray);
  InkPatch second = inkSecondPatch(astray);
  vec2 shares = normalize(vec2(first.share + 1e-4, second.share));
  vec3 clouds = shares.x * cloudsOn(first, 260.0 * inkScale, drawing) + shares.y * cloudsOn(second, 260.0 * inkScale, drawing);
  vec4 brush = inkScribble(first, second, 56.0 * inkScale, phases.xy);
  float wetness = smoothstep(-0.15, 0.75, 0.75 * drift.z + 0.6 * clouds.y);
  float shade = seen.a - 1.0;

  // The brush leaves the brightest lights bare, and skips over the tooth where it runs dry.
  // A flat face has no highlight, even where it faces the light.
  float roundness = min(60.0 * distance(inkNormal(astray - 9.0 * inkScale), inkNormal(astray + 9.0 * inkScale)), 1.0);
  float laid = shade + 0.06 * (1.0 - roundness) + 0.03 * clouds.x + 0.008 * clouds.z + 0.1 * (brush.r - 0.55) + 0.022 * grit - 0.022;
  float wash = smoothstep(-0.003, 0.003, laid) * (0.55 + 0.45 * smoothstep(0.0, 0.3, shade));

  // Two glazes, hard-edged on dry paper and soft on wet.
  float softness = 0.003 + 0.12 * wetness * wetness;
  float edge = shade + 0.01 * clouds.z + 0.008 * grit;
  float glazes = 0.5 * smoothstep(-softness, softness, edge + 0.11 * (brush.b - 0.45) + 0.04 * clouds.y - 0.3);
  glazes += 0.6 * smoothstep(-softness, softness, edge + 0.14 * (brush.r - 0.5) - 0.05 * clouds.y - 0.55);

  // Between two washes, the painter here and there leaves a thread of dry paper, so that they do not run together.
  InkLine line = inkLine(astray);
  float threadPx = min(3.2 * (1.4 * clouds.x + 0.2 * ragged.x - wetness), 2.0) * inkScale * wobble;
  float painted = line.kind == INK_OUTLINE ? 1.0 : clamp((line.distancePx - threadPx) * inkSamplesPerPx + 0.5, 0.0, 1.0);
  // Where lines have faded, as in far grass, so have the threads.
  painted = mix(1.0, painted, line.color.a * line.color.a);

  float depth = inkFogDepth(seen.a > 0.0 ? astray : vec2(0.0));
  vec4 color = inkInFog(seen.rgb, depth);
  vec3 own = absorbanceOf(color.rgb, clouds.y);
  float clearness = 1.0 - inkHaze(depth);
  // Shadows are violet-blue, but over a warm colour that would make olive, and an earth red is used.
  vec3 shadow = mix(vec3(0.33, 0.32, 0.16), vec3(0.13, 0.34, 0.12), clamp(0.7 * (own.b - own.r), 0.0, 1.0));
  vec3 glaze = (0.55 * own + clearness * shadow) * glazes * shading * 1.3;
  vec3 absorbance = (own * wash * (0.2 + 0.8 * pigment) + glaze) * max(poolingOf(clouds, grit), 0.2);
  // The night is a glaze of indigo over everything, threads too, that is lifted where the colour is bright.
  float gloom = inkNight * (1.0 - smoothstep(0.15, 0.85, max(color.r, max(color.g, color.b))));
  // Where a wash falls short of the outline, the glaze alone must keep the paper dark.
  gloom *= mix(2.2 * inkOwnCover(vec2(0.0)), 1.0, inkOwnCover(astray));
  absorbance *= mix(painted, 1.0, 0.7 * inkNight) * inkOwnCover(astray);
  absorbance += gloom * vec3(1.05, 0.95, 0.4) * (1.0 - 0.2 * clouds.x);
  inkFragColor = vec4(absorbance * color.a, wetness);
}
