uniform sampler2D inkPicture;
// Summed over all that distorts here: the offset in reference pixels, the depth as a share of the far plane's, and 1.
uniform sampler2D inkOffsets;
uniform float inkLongestOffsetPx;
uniform float inkLineReachPx;
out vec4 bent;

// A line lies half outside its surface, so look around by that much.
bool isForeground(vec2 offsetPx, float depth) {
  bool found = false;
  for (int side = 0; side < 4; side++) {
    vec2 corner = (vec2(side & 1, side >> 1) * 2.0 - 1.0) * inkLineReachPx;
    vec4 surface = inkRead(inkSurfaceBuffer, offsetPx + corner);
    found = found || (surface.z > 0.0 && surface.y < depth);
  }
  return found;
}

vec4 pictureAt(vec2 offsetPx) {
  vec2 place = gl_FragCoord.xy - 0.5 + offsetPx * inkSamplesPerPx;
  ivec2 corner = ivec2(floor(place));
  vec4 sum = vec4(0.0);
  for (int side = 0; side < 4; side++) {
    ivec2 step = ivec2(side & 1, side >> 1);
    vec2 weights = mix(1.0 - fract(place), fract(place), vec2(step));
    sum += texelFetch(inkPicture, inkClampTexel(corner + step), 0) * weights.x * weights.y;
  }
  return sum;
}

void main() {
  vec4 sum = texelFetch(inkOffsets, ivec2(gl_FragCoord.xy), 0);
  float depth = sum.z / max(sum.w, 1.0) * inkNearFar.y;
  vec2 offsetPx = sum.xy * inkScale;
  offsetPx *= min(1.0, inkLongestOffsetPx / max(length(offsetPx), 1e-6));
  // What stands in front must neither bend nor show up in the bend.
  for (int attempt = 0; attempt < 3 && isForeground(offsetPx, depth); attempt++) offsetPx *= attempt < 2 ? 0.5 : 0.0;
  bent = pictureAt(isForeground(vec2(0.0), depth) ? vec2(0.0) : offsetPx);
}
