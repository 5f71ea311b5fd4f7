// Line density (Grabli et al. 2004): edges for each sample, over a square of twice the cell's side.
uniform sampler2D inkEdgePatches;
uniform int inkCellPatches;
out vec4 density;

void main() {
  ivec2 corner = ivec2(gl_FragCoord.xy) * inkCellPatches - inkCellPatches / 2;
  ivec2 first = max(corner, 0);
  ivec2 end = min(corner + 2 * inkCellPatches, textureSize(inkEdgePatches, 0));
  float sum = 0.0;
  for (int y = first.y; y < end.y; y++) {
    for (int x = first.x; x < end.x; x++) sum += fract(texelFetch(inkEdgePatches, ivec2(x, y), 0).x);
  }
  density = vec4(4.0 * sum / float((end.x - first.x) * (end.y - first.y)));
}
