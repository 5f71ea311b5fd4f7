// For pen and pencil: the colour of the strokes. Alpha is 0 on the background, and on a surface 1 plus its darkness.
#include <hatching>

uniform vec4 lineColor;
uniform float shading;
uniform float localTone;
uniform float colorful;

void main() {
  InkLight light = inkLight();
  vec4 glow = inkGlow();
  float lamplit = inkLampColor(light) * (1.0 - glow.a);
  // A coloured lamp gets its own ink, and so need not darken what it tints.
  vec3 color = mix(inkColor().rgb * mix(light.tint, vec3(1.0), lamplit), glow.rgb, glow.a);
  float darkness = inkDarkness(vec4(color, 1.0 + shadeOf(light) * (1.0 - glow.a)), shading, localTone, colorful);
  vec3 ink = mix(lineColor.rgb, strokeColorFor(color), colorful);

  // The night is more layers of strokes over everything. They thin out toward a lamp, and take its colour.
  float dark = (1.0 - light.level) * (1.0 - glow.a);
  darkness = mix(darkness, 0.6 + 0.62 * darkness, min(1.45 * dark, 1.0));
  ink = mix(ink, NIGHT_INK + 0.25 * colorful * ink, min(1.5 * dark, 1.0));
  vec3 hue = inkLampHue(light);
  ink = mix(ink, (0.1 + 0.9 * hue * hue) * (0.95 - 0.35 * inkLuma(hue)) * (1.0 - 0.55 * darkness * darkness), min(1.3 * lamplit, 1.0) * (1.0 - 0.8 * dark));
  darkness = max(darkness, 0.42 * lamplit);

  // What shines is all but bare paper, with a few strokes of its colour.
  float shine = glow.a * (1.0 - inkUnlit());
  float chroma = max(glow.r, max(glow.g, glow.b)) - min(glow.r, min(glow.g, glow.b));
  inkFragColor = mix(vec4(ink, 1.0 + min(darkness, 1.0)), vec4(glow.rgb, 1.0 + 0.4 * chroma), shine);
}
