out vec4 ink;

void main() {
  uvec4 seed = nearestSeed();
  vec2 inward = inkSeedInward(seed);
  float distance = inkSeedDistance(seed, inward, gl_FragCoord.xy, inkSeedCell);
  vec4 color = inkSeedColor(seed);
  float alpha = color.a * inkCoverage(distance, inkSeedHalfWidth(seed), inward);
  ink = vec4(color.rgb * alpha, alpha);
  if (alpha == 0.0 || seed.z == 0u || inkSeedPainter(seed) != 0u) discard;
}
