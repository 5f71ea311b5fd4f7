// How much of the sky above a cell is blocked by surfaces near it on screen. Neighbouring cells look in different
// directions, in a pattern of 3 × 3 that the blur then averages.
uniform int inkOcclusionCell;
uniform float inkOcclusionRadius;
out vec2 occlusionAndDepth;

const float GOLDEN_ANGLE = 2.39996323;

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy) * inkOcclusionCell + inkOcclusionCell / 2;
  vec2 middle = vec2(texel) + 0.5;
  vec4 surface = inkSurfaceAt(texel);
  vec3 normal = inkNormalOf(surface);
  vec3 position = inkViewPosition(middle, surface.y);
  float radius = inkOcclusionRadius * inkSampleSize(surface.y);

  vec2 cellOfPicture = floor(gl_FragCoord.xy + inkTileOriginPx * inkSamplesPerPx / float(inkOcclusionCell));
  vec2 inPattern = cellOfPicture - 3.0 * floor((cellOfPicture + 0.5) / 3.0);
  float phase = (inPattern.x + 3.0 * inPattern.y + 0.5) / 9.0;
  vec2 direction = vec2(cos(phase * 4.0 * 6.2831853), sin(phase * 4.0 * 6.2831853));
  mat2 turn = mat2(cos(GOLDEN_ANGLE), sin(GOLDEN_ANGLE), -sin(GOLDEN_ANGLE), cos(GOLDEN_ANGLE));

  float blocked = 0.0;
  for (int tap = 0; tap < INK_TAPS; tap++) {
    direction = turn * direction;
    vec2 offset = direction * inkOcclusionRadius * (float(tap) + phase) / float(INK_TAPS);
    ivec2 otherTexel = inkClampTexel(texel + ivec2(floor(offset + 0.5)));
    vec4 other = texelFetch(inkSurfaceBuffer, otherTexel, 0);
    vec3 toOther = (inkViewPosition(vec2(otherTexel) + 0.5, other.y) - position) / radius;
    float distanceSquared = dot(toOther, toOther);
    // The bias keeps the facets of a smooth-shaded surface from shading each other.
    float elevation = dot(toOther, normal) * inversesqrt(distanceSquared + 1e-4) - 0.15;
    blocked += other.z > 0.0 ? max(elevation, 0.0) / (1.0 + 0.35 * distanceSquared * distanceSquared) : 0.0;
  }
  occlusionAndDepth = surface.z > 0.0 ? vec2(blocked / float(INK_TAPS), surface.y) : vec2(0.0, 1e30);
}
