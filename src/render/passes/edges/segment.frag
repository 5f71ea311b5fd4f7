flat in vec4 segmentEnds;
flat in vec4 segmentFacts;
flat in vec4 segmentPen;
flat in vec4 segmentColor;
// The nearest depth of any segment, and one over their range.
uniform vec2 inkStrokeDepths;
out vec4 ink;

float dashCoverage(float travelled, float dash, float gap) {
  float fromMiddle = abs(mod(travelled + 0.5 * gap, dash + gap) - 0.5 * (dash + gap));
  return dash > 0.0 ? inkCoverage(fromMiddle, 0.5 * dash) : 1.0;
}

#ifdef INK_TESTS_DEPTH
// True edges come with their hidden pieces already taken out, except where untraced surfaces cover them.
bool isCovered(float depth) {
  inkLoadSurface();
  vec2 slope = inkDepthSlope(gl_FragCoord.xy, inkNormal(), inkDepth());
  float tolerance = (segmentPen.x + 1.0) * min(inkSampleSize(depth) + length(slope), 20.0 * inkSampleSize(depth));
  bool canCover = inkPart() > 0.0 && (segmentFacts.w > 0.5 || inkFinish(inkFinishOf(inkOwnSurface)).isUntraced);
  return canCover && segmentFacts.w >= 0.0 && inkDepth() < depth - tolerance;
}
#endif

#ifdef INK_FOLLOWS_SURFACE
// The colour at this place, and a score that is lowest for a dark one on the stroke's own surface.
vec4 candidateAt(vec2 place, float depth) {
  ivec2 texel = inkClampTexel(ivec2(place));
  vec4 surface = inkSurfaceAt(texel);
  vec3 color = texelFetch(inkColorBuffer, texel, 0).rgb;
  float apart = abs(surface.y - depth) / abs(inkSampleSize(depth));
  return surface.z > 0.0 ? vec4(color, max(apart - 12.0, 0.0) + inkLuma(color)) : vec4(vec3(0.5), 1e30);
}

vec3 colorBeside(vec2 middle, vec2 span, float depth) {
  vec2 across = 1.5 * normalize(vec2(-span.y, span.x + 1e-6));
  vec4 left = candidateAt(middle + across, depth);
  vec4 right = candidateAt(middle - across, depth);
  return left.a < right.a ? left.rgb : right.rgb;
}
#endif

void main() {
  vec2 span = segmentEnds.zw - segmentEnds.xy;
  vec2 offset = gl_FragCoord.xy - segmentEnds.xy;
  float share = clamp(dot(offset, span) / max(dot(span, span), 1e-12), 0.0, 1.0);
  float coverage = inkCoverage(distance(offset, span * share), segmentPen.x, normalize(span + vec2(1e-6, 0.0)))
    * dashCoverage(segmentFacts.z + share * length(span), segmentPen.y, segmentPen.z);
  float depth = inkPerspective > 0.5
    ? 1.0 / mix(1.0 / segmentFacts.x, 1.0 / segmentFacts.y, share)
    : mix(segmentFacts.x, segmentFacts.y, share);
#ifdef INK_TESTS_DEPTH
  if (isCovered(depth)) discard;
#endif
  float alpha = coverage * abs(segmentColor.a);
  if (alpha < 0.002) discard;
  vec3 color = segmentColor.rgb;
#ifdef INK_FOLLOWS_SURFACE
  if (segmentColor.a < 0.0) color = inkShadeAtNight(segmentColor.r * colorBeside(segmentEnds.xy + span * share, span, depth));
#endif
  vec4 fogged = inkInFog(color, depth);
  ink = vec4(fogged.rgb, 1.0) * fogged.a * alpha;

  // Each sample is inked once, by the segment that covers most of it, and among those by the nearest.
  float nearness = floor(clamp((depth - inkStrokeDepths.x) * inkStrokeDepths.y, 0.0, 1.0) * 127.0);
  gl_FragDepth = (floor((1.0 - alpha) * 255.0) * 32768.0 + nearness * 256.0 + segmentPen.w) / 8388608.0;
}
