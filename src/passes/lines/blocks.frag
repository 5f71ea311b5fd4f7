// For each block of samples, the box around its edges: lower left and upper right corners, crossed if it has none.
uniform sampler2D inkEdges;
uniform int inkBlockSide;
out vec4 box;

void main() {
  ivec2 first = ivec2(gl_FragCoord.xy) * inkBlockSide;
  ivec2 last = min(first + inkBlockSide - 1, inkLastTexel);
  box = vec4(1e9, 1e9, -1e9, -1e9);
  for (int y = first.y; y <= last.y; y++) {
    for (int x = first.x; x <= last.x; x++) {
      vec2 kinds = texelFetch(inkEdges, ivec2(x, y), 0).xy;
      if (kinds.x + kinds.y > 0.0) box = vec4(min(box.xy, vec2(x, y)), max(box.zw, vec2(x + 1, y + 1)));
    }
  }
}
