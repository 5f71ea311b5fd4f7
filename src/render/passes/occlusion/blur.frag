out vec2 occlusionAndDepth;

void main() {
  ivec2 cell = ivec2(gl_FragCoord.xy);
  float depth = texelFetch(inkOcclusionCells, cell, 0).y;
  vec2 sum = vec2(0.0);
  for (int y = -1; y <= 1; y++) {
    for (int x = -1; x <= 1; x++) inkAddOcclusionCell(cell + ivec2(x, y), 1.0, depth, sum);
  }
  occlusionAndDepth = vec2(sum.x / sum.y, depth);
}
