// See light-texels.ts.
uniform sampler2D inkSources;
// See light-lists.ts.
uniform sampler2D inkLightLists;
// Columns, rows, and tiles per sample.
uniform vec3 inkLightGrid;
// The origin, scale and offset of the slices, and the last of them.
uniform vec4 inkLightSlicing;

#ifdef INK_BROAD_LIGHTS
// Laid out like the sources. A slot that is not in use is black.
uniform vec4 inkBroadLights[4 * 8];
#define INK_ADD_BROAD(slot) inkAddBroadLight(inkBroadLights[4 * slot], inkBroadLights[4 * slot + 1], position, normal, sums)

// It is in no cell's list, and counts only within its radius.
void inkAddBroadLight(vec4 place, vec4 glow, vec3 position, vec3 normal, inout InkLightSums sums) {
  inkAddLight(place, glow, vec4(0.0), position, normal, sums);
  vec3 toLight = place.xyz - position;
  if (glow.rgb == vec3(0.0) || dot(toLight, toLight) * place.w >= 1.0) sums.count -= 1.0;
}
#endif

// As in `inkTableTexel`, but in floats: software GL shifts integers one sample at a time.
ivec2 inkLightTexel(float index) {
  float row = floor(index * (1.0 / 1024.0));
  return ivec2(index - 1024.0 * row, row);
}

float inkLightCell() {
  vec2 tile = floor(gl_FragCoord.xy * inkLightGrid.z);
  float slice = sqrt(max(inkDepth() - inkLightSlicing.x, 0.0)) * inkLightSlicing.y + inkLightSlicing.z;
  return (floor(clamp(slice, 0.0, inkLightSlicing.w)) * inkLightGrid.y + tile.y) * inkLightGrid.x + tile.x;
}

InkLightSums inkLightSums(vec3 normal) {
  vec3 position = inkPosition();
  InkLightSums sums = INK_NO_LIGHT;
#ifdef INK_BROAD_LIGHTS
  // A loop would cost software GL as much again.
  INK_ADD_BROAD(0); INK_ADD_BROAD(1); INK_ADD_BROAD(2); INK_ADD_BROAD(3);
  INK_ADD_BROAD(4); INK_ADD_BROAD(5); INK_ADD_BROAD(6); INK_ADD_BROAD(7);
#endif
  vec4 entries = vec4(0.0);
  if (inkOwnSurface.z > 0.0) entries = texelFetch(inkLightLists, inkLightTexel(inkLightCell()), 0);
  while (entries.x > 0.0) {
    ivec2 texel = inkLightTexel(4.0 * entries.x - 4.0);
#ifdef INK_ANY_LIGHT
    vec4 cone = texelFetch(inkSources, texel + ivec2(2, 0), 0);
#else
    vec4 cone = vec4(0.0);
#endif
    inkAddLight(texelFetch(inkSources, texel, 0), texelFetch(inkSources, texel + ivec2(1, 0), 0), cone, position, normal, sums);
    entries = vec4(entries.yzw, 0.0);
    if (entries.x < 0.0) entries = texelFetch(inkLightLists, inkLightTexel(-entries.x), 0);
  }
  return sums;
}
