// For each column of samples and row of cells, the nearest seed in that row.
uniform usampler2D inkSeeds;
uniform int inkSeedCell;
out uvec4 seed;

void consider(int column, int last, inout uvec4 best, inout float rim) {
  uvec4 candidate = texelFetch(inkSeeds, ivec2(clamp(column, 0, last), int(gl_FragCoord.y)), 0);
  // The nudge settles ties in the same way in every tile.
  inkKeepNearer(candidate, abs(inkSeedMiddle(candidate).x - gl_FragCoord.x + 0.013), best, rim);
}

void main() {
  int own = int(gl_FragCoord.x / float(inkSeedCell));
  int last = textureSize(inkSeeds, 0).x - 1;
  uvec4 best = uvec4(0u);
  float rim = 1e9;
#define INK_TAP(step) consider(own + step, last, best, rim);
  INK_EACH_TAP
  seed = best;
}
