// For each column of samples and row of cells, the nearest seed in that row.
uniform usampler2D inkSeeds;
uniform int inkSeedCell;
uniform int inkSeedTaps;
out uvec4 seed;

void main() {
  int own = int(gl_FragCoord.x / float(inkSeedCell));
  int last = min(own + inkSeedTaps, textureSize(inkSeeds, 0).x - 1);
  seed = uvec4(0u);
  float rim = 1e9;
  for (int column = max(own - inkSeedTaps, 0); column <= last; column++) {
    uvec4 candidate = texelFetch(inkSeeds, ivec2(column, int(gl_FragCoord.y)), 0);
    // The nudge settles ties in the same way in every tile.
    inkKeepNearer(candidate, abs(inkSeedMiddle(candidate).x - gl_FragCoord.x + 0.013), seed, rim);
  }
}
