uniform sampler2D inkOpaqueSurfaces;
uniform float inkLineReachPx;

vec4 nearer(vec4 surface, vec4 other) {
  return other.z > 0.0 && (surface.z == 0.0 || other.y < surface.y) ? other : surface;
}

// A line lies half outside the surface that owns it, and is as near as that is.
vec4 nearestAround(ivec2 texel, bool isInked) {
  vec4 own = inkSurfaceAt(texel);
  vec4 nearest = nearer(own, texelFetch(inkOpaqueSurfaces, texel, 0));
  float reach = inkLineReachPx * inkSamplesPerPx;
  // Software GL runs both sides of a branch, but ends a loop early.
  int taps = isInked ? 28 : 0;
#ifdef INK_GLASS
  // Within a pane, a sample's worth lets a decal pass the surface that it lies on.
  if (own.z > 0.0) taps = min(taps, 4);
#endif
  for (int tap = 0; tap < taps; tap++) {
    // Rings of 4, 8 and 16.
    float angle = radians(float(tap) * (tap < 4 ? 90.0 : tap < 12 ? 45.0 : 22.5));
    float radius = tap < 4 ? 1.0 : tap < 12 ? 0.55 * reach : reach;
    nearest = nearer(nearest, inkSurfaceAt(texel + ivec2(round(radius * vec2(cos(angle), sin(angle))))));
  }
  nearest.y -= 1e-5 * abs(nearest.y);
  return nearest;
}

#ifdef INK_LINEAR_OUTPUT
uniform sampler2D inkUnder;

// What to blend in linear light, so that over our own picture the result is that of blending in sRGB.
vec4 forLinearBlend(vec4 sheet) {
  vec4 under = average(inkUnder);
  vec3 before = inkHostColor(under).rgb;
  vec3 after = inkHostColor(sheet + (1.0 - sheet.a) * under).rgb;
  vec3 kept = (after + 1e-6) / (before + 1e-6);
  float alpha = max(sheet.a, 1.0 - min(kept.r, min(kept.g, kept.b)));
  return vec4(max(after - (1.0 - alpha) * before, 0.0), alpha);
}
#endif

void main() {
  vec4 sheet = average(inkPicture);
  bool isInked = sheet != vec4(0.0);
#ifdef INK_LINEAR_OUTPUT
  sheet = forLinearBlend(sheet);
#endif
  pixel = glowing(sheet);
  gl_FragDepth = inkHostDepth(nearestAround(middleTexel(), isInked));
  if (!isInked) discard;
}
