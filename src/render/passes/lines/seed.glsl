// A seed is a short piece of a line, in four words; all zero is none.
//   x, y  its middle, in samples
//   z     half its width in 32nds of a sample (15 bits), the angle toward its owner (8), its kind (3),
//         whether its colour is a shade of its surface's (1), its painter (5)
//   w     its colour and alpha
// The painter is 0 for the renderer itself, and otherwise stands for the look that draws its own lines.

const float INK_TURN = 6.28318530718;

uint inkPainterOf(int look) {
  return uint(1 + look % 31);
}

uvec4 inkPackSeed(vec2 middle, float halfWidth, vec2 inward, int kind, uint painter, vec4 color) {
  uint width = uint(clamp(halfWidth * 32.0 + 0.5, 1.0, 32767.0));
  uint angle = uint(int(floor(atan(inward.y, inward.x) * (256.0 / INK_TURN) + 256.5))) & 255u;
  uvec4 bytes = uvec4(clamp(color, 0.0, 1.0) * 255.0 + 0.5);
  uint facts = width << 17 | angle << 9 | uint(kind) << 6 | painter;
  return uvec4(floatBitsToUint(middle), facts, bytes.r << 24 | bytes.g << 16 | bytes.b << 8 | bytes.a);
}

vec2 inkSeedMiddle(uvec4 seed) {
  return uintBitsToFloat(seed.xy);
}

float inkSeedHalfWidth(uvec4 seed) {
  return float(int(seed.z >> 17)) * (1.0 / 32.0);
}

vec2 inkSeedInward(uvec4 seed) {
  // Cosine and sine within a thousandth, as in inkTurned.
  vec2 saw = vec2(ivec2(uvec2((seed.z >> 9) + 64u, seed.z >> 9) & 255u)) * (1.0 / 128.0) - 1.0;
  vec2 arch = 4.0 * saw * (abs(saw) - 1.0);
  return arch * (0.775 + 0.225 * abs(arch));
}

int inkSeedKind(uvec4 seed) {
  return int(seed.z >> 6 & 7u);
}

uint inkSeedPainter(uvec4 seed) {
  return seed.z & 31u;
}

vec4 inkSeedColor(uvec4 seed) {
  return vec4(ivec4(uvec4(seed.w >> 24, seed.w >> 16, seed.w >> 8, seed.w) & 255u)) * (1.0 / 255.0);
}

// In samples. A seed stands for as much line as crosses its cell.
float inkSeedDistance(uvec4 seed, vec2 inward, vec2 samplePosition, int cell) {
  vec2 offset = samplePosition - inkSeedMiddle(seed);
  float along = abs(dot(offset, vec2(inward.y, -inward.x)));
  return length(vec2(dot(offset, inward), max(along - 0.75 * float(cell), 0.0)));
}

// Keeps whichever seed's rim is nearer.
void inkKeepNearer(uvec4 seed, float distance, inout uvec4 best, inout float bestRim) {
  float rim = distance - inkSeedHalfWidth(seed);
  bool isNearer = seed.z != 0u && rim < bestRim;
  best = isNearer ? seed : best;
  bestRim = isNearer ? rim : bestRim;
}
