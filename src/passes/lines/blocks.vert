// One rectangle for each block, over just those of its samples that an edge in it or beside it can reach.
uniform sampler2D inkBlocks;
uniform int inkBlockSide;
uniform float inkBlockReach;
// How many samples one texel of the output stands for, upward.
uniform float inkRowHeight;
uniform ivec2 inkLastTexel;

void main() {
  ivec2 blocks = textureSize(inkBlocks, 0);
  ivec2 block = ivec2(inkQuadIndex() % blocks.x, inkQuadIndex() / blocks.x);
  vec4 own = vec4(block, block + 1) * float(inkBlockSide);
  vec4 covered = own.zwxy;
  for (int near = 0; near < 9; near++) {
    vec4 box = texelFetch(inkBlocks, clamp(block + ivec2(near % 3, near / 3) - 1, ivec2(0), blocks - 1), 0);
    box = vec4(max(box.xy - inkBlockReach, own.xy), min(box.zw + inkBlockReach, own.zw));
    if (all(lessThan(box.xy, box.zw))) covered = vec4(min(covered.xy, box.xy), max(covered.zw, box.zw));
  }
  vec2 texel = vec2(1.0, inkRowHeight);
  vec2 lowest = floor(covered.xy / texel);
  vec2 corner = mix(lowest, max(ceil(covered.zw / texel), lowest), inkQuadCorner());
  gl_Position = vec4(corner / ceil(vec2(inkLastTexel + 1) / texel) * 2.0 - 1.0, 1.0, 1.0);
}
