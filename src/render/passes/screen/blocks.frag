// For each block, the box around its marked samples: the lower left corner, and minus the upper right one. So the
// union of boxes is their minimum, and an empty one is huge.
uniform sampler2D inkPatches;
uniform int inkBlockPatches;
out vec4 box;

void main() {
  ivec2 first = ivec2(gl_FragCoord.xy) * inkBlockPatches;
  ivec2 end = min(first + inkBlockPatches, textureSize(inkPatches, 0));
  box = vec4(1e6);
  for (int y = first.y; y < end.y; y++) {
    for (int x = first.x; x < end.x; x++) box = min(box, texelFetch(inkPatches, ivec2(x, y), 0));
  }
  box = floor(box);
}
