uniform usampler2D inkSeeds;
uniform int inkSeedCell;

void consider(int row, int last, inout uvec4 best, inout float rim) {
  uvec4 candidate = texelFetch(inkSeeds, ivec2(int(gl_FragCoord.x), clamp(row, 0, last)), 0);
  inkKeepNearer(candidate, distance(inkSeedMiddle(candidate), gl_FragCoord.xy + vec2(0.013, 0.031)), best, rim);
}

uvec4 nearestSeed() {
  int own = int(gl_FragCoord.y / float(inkSeedCell));
  int last = textureSize(inkSeeds, 0).y - 1;
  uvec4 best = uvec4(0u);
  float rim = 1e9;
#define INK_TAP(step) consider(own + step, last, best, rim);
  INK_EACH_TAP
  return best;
}
