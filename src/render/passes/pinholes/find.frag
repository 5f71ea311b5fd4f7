// A sample has fallen through a crack when the samples on both sides of it show one smooth surface, and it lies
// well behind them or faces another way.
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 surface;

ivec2 mendFrom = ivec2(0);

void lookAcross(ivec2 step) {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec4 before = inkSurfaceAt(texel - step);
  vec4 after = inkSurfaceAt(texel + step);
  float size = inkSampleSize(before.y);
  bool isOneSurface = before.z > 0.0 && before.zw == after.zw && abs(before.y - after.y) < 6.0 * size;
  bool isBehind = inkOwnSurface.z == 0.0 || inkDepth() > max(before.y, after.y) + 2.0 * size;
  vec3 normals = inkNormalOf(before) + inkNormalOf(after);
  // The sum is 1.73 long for normals 60 degrees apart, and 1.93 for 30.
  float agreement = length(normals);
  bool isAskew = agreement > 1.93 && dot(normals, inkNormal()) < 0.8 * agreement && inkDepth() > min(before.y, after.y);
  if (isOneSurface && agreement > 1.73 && (isBehind || isAskew)) {
    mendFrom = step;
    surface = vec4(after.x, 0.5 * (before.y + after.y), after.zw);
  }
}

void main() {
  inkLoadSurface();
  surface = vec4(0.0);
  lookAcross(ivec2(1, 1));
  lookAcross(ivec2(1, -1));
  lookAcross(ivec2(1, 0));
  lookAcross(ivec2(0, 1));
  color = texelFetch(inkColorBuffer, inkClampTexel(ivec2(gl_FragCoord.xy) + mendFrom), 0);
  if (mendFrom == ivec2(0)) discard;
}
