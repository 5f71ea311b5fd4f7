// Finds the kind of line, plus one, between each sample and its neighbours to the right and above.
uniform float inkCreaseCosine;
out vec2 edges;

float kindBetween(vec4 here, vec3 normal, vec2 slope, ivec2 step) {
  vec4 there = inkSurfaceAt(ivec2(gl_FragCoord.xy) + step);
  vec3 otherNormal = inkNormalOf(there);
  float predicted = dot(slope, vec2(step));
  float otherPredicted = dot(inkDepthSlope(gl_FragCoord.xy + vec2(step), otherNormal, there.y), vec2(step));

  // An unbroken surface, bent or not, climbs by something between what the two tangent planes predict.
  float gap = there.y - here.y;
  float unexplained = max(min(predicted, otherPredicted) - gap, gap - max(predicted, otherPredicted));
  float tolerance = 0.5 * inkSampleSize(here.y) + 0.2 * min(abs(predicted), abs(otherPredicted)) + 4e-6 * abs(here.y);
  bool isBent = dot(normal, otherNormal) < inkCreaseCosine;
  bool isCad = inkFaceOf(here) != 0;

  int kind = -1;
  if (inkFaceOf(here) != inkFaceOf(there)) kind = isBent ? INK_SHARP : INK_TANGENT;
  if (here.z != there.z && !isBent) kind = INK_MATERIAL;
  if (isBent && (!isCad || here.z != there.z)) kind = INK_CREASE;
  if (inkPartOf(here) != inkPartOf(there)) kind = INK_INTERSECTION;
  // Where a surface turns away, its plane predicts any depth at all; the bend and the gap together still tell.
  if (unexplained > tolerance || (isBent && abs(gap) > 8.0 * inkSampleSize(here.y))) kind = INK_SILHOUETTE;
#ifdef INK_FINAL
  // A false edge is dropped later in any case, but until then it bends the true ones beside it.
  if (kind == INK_SILHOUETTE && climbsSteadily(ivec2(gl_FragCoord.xy), step, here, there)) kind = -1;
#endif
  if (here.z == 0.0 || there.z == 0.0) kind = here.z == there.z ? -1 : INK_OUTLINE;
  return float(kind + 1);
}

void main() {
  inkLoadSurface();
  vec3 normal = inkNormal();
  vec2 slope = inkDepthSlope(gl_FragCoord.xy, normal, inkDepth());
  edges = vec2(kindBetween(inkOwnSurface, normal, slope, ivec2(1, 0)), kindBetween(inkOwnSurface, normal, slope, ivec2(0, 1)));
  if (edges == vec2(0.0)) discard;
}
