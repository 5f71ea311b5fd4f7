#ifdef INK_SHADOW_MAP
uniform highp sampler2DShadow inkShadowMap;
// Its place in view space or, with a w of 0, the direction toward it.
uniform vec4 inkShadowLight;
// A map's side in texels, the width of that map's texel where w is 1, the far plane, and the maps along the texture's side.
uniform vec4 inkShadowSizes;
// Whether three would draw a shadow too.
uniform bool inkShadowIsRequested;

// Lifted by so many texels, as much as its own surface rises within the filter's reach, a point cannot shade itself.
vec3 inkShadowLift(vec3 normal, vec3 toLight) {
  float facing = dot(normal, toLight);
  return normal * (0.5 + 1.75 * sqrt(max(1.0 - facing * facing, 0.0))) + toLight;
}

#ifdef INK_SHADOW_CUBE
uniform mat3 inkLampFromView;
uniform mat4 inkShadowFromFace;
// The lamp's strength, 1 / radius², and three's decay or -1 for a scene file's fall-off.
uniform vec3 inkShadowLamp;

// A point's clip coordinates on its map, and where that lies in the texture. See lamp-shadow.ts for the faces.
vec4 inkOnShadowMap(vec3 position, vec3 lift, out vec2 corner) {
  vec3 away = position - inkShadowLight.xyz;
  away = inkLampFromView * (away + lift * inkShadowSizes.y * length(away));
  vec3 size = abs(away);
  corner.x = size.x >= max(size.y, size.z) ? 0.0 : size.y >= size.z ? 1.0 : 2.0;
  away = corner.x == 0.0 ? away.yzx : corner.x == 1.0 ? away.zxy : away;
  corner.y = step(0.0, away.z);
  away.xz *= 1.0 - 2.0 * corner.y;
  return inkShadowFromFace * vec4(away, 1.0);
}

// What the lamp would bring to the surface.
float inkShadedLight() {
  vec3 toLight = inkShadowLight.xyz - inkPosition();
  float squared = dot(toLight, toLight);
  float outward = squared * inkShadowLamp.y;
  float window = max(1.0 - outward * (inkShadowLamp.z < 0.0 ? 1.0 : outward), 0.0);
  return inkShadowLamp.x * window * window * dot(inkNormal(), normalize(toLight)) / pow(squared, 0.5 * max(inkShadowLamp.z, 0.0));
}
#else
// To the map that covers the whole view.
uniform mat4 inkShadowFromView;
// A row for each cascade, the finest first, and last for the whole map: the scale and the offset that take a place on
// the whole map to it, and its number in the texture.
uniform mat4 inkCascades;

// The row of the finest one that holds the place, with room for the filter.
vec4 inkCascadeAt(vec2 place) {
  vec3 outward = max(abs(place.x * inkCascades[0] + inkCascades[1] - 0.5), abs(place.y * inkCascades[0] + inkCascades[2] - 0.5)).xyz;
  vec3 holds = step(outward, vec3(0.5 - 7.0 / inkShadowSizes.x));
  vec4 missed = vec4(1.0, 1.0 - holds.x, (1.0 - holds.x) * (1.0 - holds.y), (1.0 - holds.x) * (1.0 - holds.y) * (1.0 - holds.z));
  return (missed * vec4(holds, 1.0)) * inkCascades;
}

// A point's clip coordinates on its map, and where that lies in the texture.
vec4 inkOnShadowMap(vec3 position, vec3 lift, out vec2 corner) {
  vec4 onWhole = inkShadowFromView * vec4(position, 1.0);
  vec4 cascade = inkCascadeAt(onWhole.xy);
  vec4 clip = inkShadowFromView * vec4(position + lift * (inkShadowSizes.y * onWhole.w / cascade.x), 1.0);
  corner = vec2(cascade.w - 2.0 * step(1.5, cascade.w), step(1.5, cascade.w));
  return vec4(clip.xy * cascade.x + cascade.yz * clip.w, clip.zw);
}
#endif

// Four blended reads that weigh 4 × 4 texels by a cubic B-spline, whose contours are smooth across texels.
float inkUnshadowed(vec3 place) {
#if defined(INK_COARSE) && defined(INK_INTERACTIVE)
  return textureLod(inkShadowMap, place, 0.0);
#else
  float side = inkShadowSizes.x * inkShadowSizes.w;
  vec2 texel = place.xy * side - 0.5;
  vec2 corner = floor(texel);
  vec2 t = texel - corner;
  vec2 s = 1.0 - t;
  vec2 first = s * s * s / 6.0;
  vec2 last = t * t * t / 6.0;
  vec2 high = 2.0 / 3.0 - 0.5 * s * s * (2.0 - s) + last;
  vec2 below = (corner + 0.5 - first / (1.0 - high)) / side;
  vec2 above = (corner + 1.5 + last / high) / side;
  return mix(
    mix(textureLod(inkShadowMap, vec3(below, place.z), 0.0), textureLod(inkShadowMap, vec3(above.x, below.y, place.z), 0.0), high.x),
    mix(textureLod(inkShadowMap, vec3(below.x, above.y, place.z), 0.0), textureLod(inkShadowMap, vec3(above, place.z), 0.0), high.x),
    high.y
  );
#endif
}
#endif

// 1 where something stands between the surface and the key light, and 0 elsewhere, with a ramp about two samples
// wide. It fades to 0 as the surface turns from that light, where the tone takes over.
float inkShadow() {
#ifdef INK_SHADOW_MAP
  vec3 position = inkPosition();
  vec3 normal = inkNormal();
  vec3 toLight = normalize(inkShadowLight.xyz - position * inkShadowLight.w);
  vec2 corner;
  vec4 clip = inkOnShadowMap(position, inkShadowLift(normal, toLight), corner);
  vec3 place = clip.xyz / clip.w;
#ifdef INK_LOGARITHMIC_SHADOW
  place.z = log2(1.0 + clip.w) / log2(1.0 + inkShadowSizes.z);
#endif
  bool isOnMap = clip.w > 0.0 && all(lessThan(abs(place.xy - 0.5), vec2(0.5 - 2.0 / inkShadowSizes.x)));
  float shadow = 1.0 - inkUnshadowed(vec3((corner + place.xy) / inkShadowSizes.w, min(place.z, 0.99999)));
  return isOnMap ? shadow * smoothstep(0.0, 0.15, dot(normal, toLight)) * (1.0 - inkExemptionsOf(inkOwnSurface).y) : 0.0;
#else
  return 0.0;
#endif
}

#ifdef INK_READS_LIGHT
// The same, but paler where other lamps shine into it.
float inkShadow(InkLight light) {
#if defined(INK_SHADOW_CUBE)
  return inkShadow() * smoothstep(0.05, 0.4, inkShadedLight() / (inkStrength(light.diffuse) + 1e-12));
#elif defined(INK_SHADOW_MAP)
  return inkShadow() * (1.0 - inkLampShare(light) * (1.0 - inkShadowLight.w));
#else
  return 0.0;
#endif
}
#endif
