// One rectangle for each block, over just those of its samples that a mark in it or beside it can reach.
uniform sampler2D inkBlocks;
uniform float inkBlockSide;
uniform float inkBlockReach;
// How many samples one texel of the output stands for.
uniform vec2 inkOutputCell;
uniform ivec2 inkLastTexel;
out vec2 inkUv;

vec4 reachedIn(vec4 own, ivec2 block) {
  vec4 box = texelFetch(inkBlocks, clamp(block, ivec2(0), textureSize(inkBlocks, 0) - 1), 0);
  box = max(box - inkBlockReach, own);
  return all(lessThan(box.xy, -box.zw)) ? box : -own.zwxy;
}

vec2 cornerTexel() {
  int columns = textureSize(inkBlocks, 0).x;
  ivec2 block = ivec2(inkQuadIndex() % columns, inkQuadIndex() / columns);
  vec4 own = vec4(block, -block - 1) * inkBlockSide;
  vec4 covered = reachedIn(own, block);
#ifdef INK_REACHES
  for (int near = 0; near < 9; near++) covered = min(covered, reachedIn(own, block + ivec2(near % 3, near / 3) - 1));
#endif
#ifdef INK_REMAINDER
  covered = covered == own ? -own.zwxy : own;
#endif
  vec2 lowest = floor(covered.xy / inkOutputCell);
  return mix(lowest, max(ceil(-covered.zw / inkOutputCell), lowest), inkQuadCorner());
}

void main() {
  inkUv = cornerTexel() / ceil(vec2(inkLastTexel + 1) / inkOutputCell);
#ifdef INK_MARKS
  gl_Position = vec4(inkUv * 2.0 - 1.0, 0.0, 1.0);
#else
  gl_Position = vec4(inkUv * 2.0 - 1.0, 1.0, 1.0);
#endif
}
