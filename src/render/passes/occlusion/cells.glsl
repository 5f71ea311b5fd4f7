uniform sampler2D inkOcclusionCells;
uniform int inkOcclusionCell;

// Adds a cell's occlusion and weight to the sum, the less the further its surface lies from this depth.
void inkAddOcclusionCell(ivec2 cell, float weight, float depth, inout vec2 sum) {
  vec2 other = texelFetch(inkOcclusionCells, clamp(cell, ivec2(0), textureSize(inkOcclusionCells, 0) - 1), 0).xy;
  float apart = min(abs(other.y - depth) / (6.0 * float(inkOcclusionCell) * inkSampleSize(depth)), 1e3);
  sum += vec2(other.x, 1.0) * weight / (1.0 + apart * apart * apart);
}
