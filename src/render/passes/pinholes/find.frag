// A sample has fallen through a crack when the samples on both sides of it show one smooth surface, and it lies
// well behind them or faces another way. A speck, such as a crumpled sliver of a simplified surface, may also lie in
// front: it is unlike nearly all of its neighbours.
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 surface;

ivec2 mendFrom = ivec2(0);
float bestMerit = 0.0;
bool isCrack = false;
int smoothLines = 0;
int alikeNeighbours = 0;

bool isAlike(vec4 other, vec3 normal, float size) {
  return other.z > 0.0 && abs(other.y - inkDepth()) < 3.0 * size && dot(normal, inkNormal()) > 0.94;
}

void lookAcross(ivec2 step) {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec4 before = inkSurfaceAt(texel - step);
  vec4 after = inkSurfaceAt(texel + step);
  vec3 normalBefore = inkNormalOf(before);
  vec3 normalAfter = inkNormalOf(after);
  float size = inkSampleSize(before.y);
  alikeNeighbours += int(isAlike(before, normalBefore, size)) + int(isAlike(after, normalAfter, size));
  vec3 normals = normalBefore + normalAfter;
  // The sum is 1.73 long for normals 60 degrees apart, and 1.93 for 30.
  float agreement = length(normals);
  // A surface that turns away from the eye changes more in depth from one sample to the next.
  float mostStep = 6.0 * size / max(abs(normals.z) / agreement, 0.1);
  if (before.z == 0.0 || after.z == 0.0 || abs(before.y - after.y) >= mostStep || agreement < 1.73) return;
  bool isSmooth = agreement > 1.93;
  bool isBehind = inkOwnSurface.z == 0.0 || inkDepth() > max(before.y, after.y) + 2.0 * size;
  bool isAskew = isSmooth && dot(normals, inkNormal()) < 0.8 * agreement && inkDepth() > min(before.y, after.y);
  bool isAcrossCrack = before.zw == after.zw && (isBehind || isAskew);
  smoothLines += int(isSmooth);
  // The smoothest line is the least likely to end on another flaw.
  float merit = agreement + (isAcrossCrack ? 0.05 : 0.0);
  if ((isAcrossCrack || isSmooth) && merit > bestMerit) {
    bestMerit = merit;
    mendFrom = step;
    surface = vec4(after.x, 0.5 * (before.y + after.y), after.zw);
  }
  isCrack = isCrack || isAcrossCrack;
}

void main() {
  inkLoadSurface();
  surface = vec4(0.0);
  lookAcross(ivec2(1, 1));
  lookAcross(ivec2(1, -1));
  lookAcross(ivec2(1, 0));
  lookAcross(ivec2(0, 1));
  color = texelFetch(inkColorBuffer, inkClampTexel(ivec2(gl_FragCoord.xy) + mendFrom), 0);
  // A sound sample between two specks looks like a crack too, but is like most of its neighbours.
  bool isFlaw = isCrack ? alikeNeighbours <= 4 : smoothLines >= 2 && alikeNeighbours <= 1;
  if (!isFlaw) discard;
}
