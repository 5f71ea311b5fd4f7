// Three texels for each light, spot lights last.
uniform sampler2D inkSources;
uniform int inkFirstSpot;
// See light-lists.ts.
uniform sampler2D inkLightLists;
// Columns, rows, and tiles per sample.
uniform vec3 inkLightGrid;
// The origin, scale and offset of the slices, and the last of them.
uniform vec4 inkLightSlicing;

int inkLightCell() {
  vec2 tile = floor(gl_FragCoord.xy * inkLightGrid.z);
  float slice = sqrt(max(inkDepth() - inkLightSlicing.x, 0.0)) * inkLightSlicing.y + inkLightSlicing.z;
  return int((floor(clamp(slice, 0.0, inkLightSlicing.w)) * inkLightGrid.y + tile.y) * inkLightGrid.x + tile.x);
}

InkLightSums inkLightSums(vec3 normal) {
  vec3 position = inkPosition();
  InkLightSums sums = INK_NO_LIGHT;
  vec4 entries = vec4(0.0);
  if (inkPart() > 0.0) entries = inkTableTexel(inkLightLists, inkLightCell());
  while (entries.x > 0.0) {
    int light = int(entries.x) - 1;
    vec4 cone = INK_NO_CONE;
    if (light >= inkFirstSpot) cone = inkTableTexel(inkSources, 3 * light + 2);
    inkAddLight(inkTableTexel(inkSources, 3 * light), inkTableTexel(inkSources, 3 * light + 1), cone, position, normal, sums);
    entries = vec4(entries.yzw, 0.0);
    if (entries.x < 0.0) entries = inkTableTexel(inkLightLists, int(-entries.x));
  }
  return sums;
}
