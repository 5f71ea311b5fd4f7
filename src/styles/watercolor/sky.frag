// One broad wash on wet paper. It pools, blooms and settles in the grain, and stops short of clouds at a frilled edge.
uniform float pigment;
uniform float rims;
uniform float granulation;
uniform float wobble;
uniform int seed;
uniform float boil;

// The sky's sheet has a seam, which would show in a wash. Its stereographic projection has none.
InkPatch rolledUp(InkPatch sheet) {
  vec2 angles = 6.2831853 * sheet.place;
  float radius = exp(-angles.y);
  float stretch = 6.2831853 * radius;
  return InkPatch(radius * vec2(cos(angles.x), sin(angles.x)), stretch * sheet.alongSlope, stretch * sheet.acrossSlope, 1.0);
}

void main() {
  uint drawing = inkDrawingNumber(seed, boil);
  InkPatch sheet = inkSkyPatch();
  InkPaper paper = inkPaper(sheet);
  if (inkPerspective > 0.5) sheet = rolledUp(sheet);
  vec3 clouds = cloudsOn(sheet, 420.0 * inkScale, drawing);
  float grit = paper.tooth - 0.5;
  vec4 sky = inkSky((vec2(9.0, 5.0) * clouds.z + 2.0 * grit) * inkScale * min(wobble, 1.0));
  vec3 color = inkHaloed(sky.rgb, inkHalo() * max(1.0 + 0.35 * clouds.z, 0.0));

  // Nothing is as black as a screen: the deepest wash is still a colour.
  vec3 absorbance = -log(vec3(0.04, 0.06, 0.12) + vec3(0.96, 0.94, 0.88) * color) * (0.55 + 0.8 * pigment);
  float strength = max(absorbance.r, max(absorbance.g, absorbance.b));
#ifdef INK_BACKDROP
  // A plain colour has no clouds, however pale it is.
  float laid = strength - 0.13 + 0.02 * clouds.z + 0.025 * grit;
  float rim = 0.3 * rims * exp(-max(laid, 0.0) * 22.0) / (strength + 0.1);
  absorbance *= mix(0.3, 1.0 + 0.4 * rim, smoothstep(-0.006, 0.006, laid));
#endif
  float pooling = poolingOf(clouds, grit);
  absorbance *= mix(1.0, max(pooling, 0.3), 0.9 / (1.0 + 0.4 * strength)) * (1.0 + clouds.y * vec3(-0.02, 0.04, -0.03));
  inkFragColor = vec4(paper.color * exp(-settled(absorbance, paper, granulation * 0.6)), sky.a);
}
