#ifdef INK_SHADOW_MAP
uniform highp sampler2DShadow inkShadowMap;
uniform mat4 inkShadowFromView;
// Its place in view space or, with a w of 0, the direction toward it.
uniform vec4 inkShadowLight;
// The map's side in texels, the width of a texel where w is 1, and the far plane.
uniform vec3 inkShadowSizes;

// Four blended reads that weigh 4 × 4 texels by a cubic B-spline, whose contours are smooth across texels.
float inkUnshadowed(vec3 place) {
  vec2 texel = place.xy * inkShadowSizes.x - 0.5;
  vec2 corner = floor(texel);
  vec2 t = texel - corner;
  vec2 s = 1.0 - t;
  vec2 first = s * s * s / 6.0;
  vec2 last = t * t * t / 6.0;
  vec2 high = 2.0 / 3.0 - 0.5 * s * s * (2.0 - s) + last;
  vec2 below = (corner + 0.5 - first / (1.0 - high)) / inkShadowSizes.x;
  vec2 above = (corner + 1.5 + last / high) / inkShadowSizes.x;
  return mix(
    mix(textureLod(inkShadowMap, vec3(below, place.z), 0.0), textureLod(inkShadowMap, vec3(above.x, below.y, place.z), 0.0), high.x),
    mix(textureLod(inkShadowMap, vec3(below.x, above.y, place.z), 0.0), textureLod(inkShadowMap, vec3(above, place.z), 0.0), high.x),
    high.y
  );
}
#endif

// 1 where something stands between the surface and the key light, and 0 elsewhere, with a ramp about two samples
// wide. It fades to 0 as the surface turns from that light, where the tone takes over.
float inkShadow() {
#ifdef INK_SHADOW_MAP
  vec3 position = inkPosition();
  vec3 normal = inkNormal();
  vec3 toLight = normalize(inkShadowLight.xyz - position * inkShadowLight.w);
  float facing = dot(normal, toLight);
  float texel = inkShadowSizes.y * (inkShadowFromView * vec4(position, 1.0)).w;

  // Lifted by as much as its own surface rises within the filter's reach, a point cannot shade itself.
  float slant = sqrt(max(1.0 - facing * facing, 0.0));
  vec4 clip = inkShadowFromView * vec4(position + texel * (normal * (0.5 + 1.75 * slant) + toLight), 1.0);
  vec3 place = clip.xyz / clip.w;
#ifdef INK_LOGARITHMIC_SHADOW
  place.z = log2(1.0 + clip.w) / log2(1.0 + inkShadowSizes.z);
#endif
  bool isOnMap = clip.w > 0.0 && all(lessThan(abs(place.xy - 0.5), vec2(0.5)));
  float shadow = 1.0 - inkUnshadowed(vec3(place.xy, min(place.z, 0.99999)));
  return isOnMap ? shadow * smoothstep(0.0, 0.15, facing) : 0.0;
#else
  return 0.0;
#endif
}
