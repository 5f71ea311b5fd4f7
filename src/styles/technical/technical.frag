#include <metal>

uniform vec3 coolColor;
uniform vec3 warmColor;
uniform float diffuseCool;
uniform float diffuseWarm;
uniform float highlight;
uniform float occlusion;
uniform bool metal;

// Black lines must read on a black part, and white highlights on a white one.
vec3 heldToMidTones(vec3 color) {
  float brightest = max(color.r, max(color.g, color.b));
  float darkness = 1.0 - brightest;
  return color * 0.9 + 0.26 * darkness * darkness + 0.03;
}

float gleam(vec3 normal, vec3 toLight) {
  float alignment = max(dot(normal, normalize(toLight + inkToEye())), 0.0);
  return pow(alignment, 90.0);
}

void main() {
  vec3 color = heldToMidTones(inkColor().rgb);
  InkLight light = inkLight();
#ifdef INK_SHADOW_MAP
  float shadow = inkShadowIsRequested ? inkShadow(light) : 0.0;
  light.tone = mix(light.tone, min(light.tone, 0.4), shadow);
#else
  float shadow = 0.0;
#endif
  vec3 cool = coolColor + diffuseCool * color;
  vec3 warm = (warmColor + diffuseWarm * color) * light.tint;
  // Dimmed as a whole, since clipping one channel would turn yellow to green.
  warm *= min(1.0, 0.97 / max(warm.r, max(warm.g, warm.b)));
  // The sides turned furthest from the light are out of sight, so the range is spent on those that show.
  vec3 tone = mix(cool, warm, clamp((light.tone - 0.18) / 0.82, 0.0, 1.0));
  if (metal) tone = inkAsMetal(tone, light.tone);
  tone = mix(tone, cool * 0.62, occlusion * inkOcclusion());
  vec4 glow = inkGlow();
  tone = mix(inkNocturne(tone, light), glow.rgb, glow.a);
  // A white highlight in a coloured pool would pass for a smudge.
  float shine = highlight * light.level * (1.0 - shadow) * (1.0 - glow.a) * (1.0 - min(2.0 * inkLampColor(light), 1.0)) * gleam(inkNormal(), light.direction);
  inkFragColor = vec4(mix(tone, vec3(1.0), shine), 1.0);
}
