uniform usampler2D inkSeeds;
uniform int inkSeedCell;
uniform int inkSeedTaps;

uvec4 nearestSeed() {
  int own = int(gl_FragCoord.y / float(inkSeedCell));
  int last = min(own + inkSeedTaps, textureSize(inkSeeds, 0).y - 1);
  uvec4 seed = uvec4(0u);
  float rim = 1e9;
  for (int row = max(own - inkSeedTaps, 0); row <= last; row++) {
    uvec4 candidate = texelFetch(inkSeeds, ivec2(int(gl_FragCoord.x), row), 0);
    inkKeepNearer(candidate, distance(inkSeedMiddle(candidate), gl_FragCoord.xy + vec2(0.013, 0.031)), seed, rim);
  }
  return seed;
}
