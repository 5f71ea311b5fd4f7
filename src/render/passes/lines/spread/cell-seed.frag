// Keeps one seed for each cell, so that a wide line takes no more reads than a narrow one.
uniform usampler2D inkSeeds;
uniform int inkSeedCell;
out uvec4 seed;

void main() {
  ivec2 corner = ivec2(gl_FragCoord.xy) * inkSeedCell;
  vec2 middle = vec2(corner) + 0.5 * float(inkSeedCell) + vec2(0.013, 0.031);
  seed = uvec4(0u);
  float rim = 1e9;
  for (int y = 0; y < inkSeedCell; y++) {
    for (int x = 0; x < inkSeedCell; x++) {
      uvec4 candidate = texelFetch(inkSeeds, inkClampTexel(corner + ivec2(x, y)), 0);
      inkKeepNearer(candidate, 0.25 * distance(inkSeedMiddle(candidate), middle), seed, rim);
    }
  }
}
