out vec4 ink;

void main() {
  uvec4 seed = nearestSeed();
  float distance = inkSeedDistance(seed, inkSeedInward(seed), gl_FragCoord.xy, inkSeedCell);
  vec4 color = inkSeedColor(seed);
  float alpha = color.a * inkCoverage(distance, inkSeedHalfWidth(seed));
  ink = vec4(color.rgb * alpha, alpha);
  if (alpha == 0.0 || inkSeedPainter(seed) != 0u) discard;
}
