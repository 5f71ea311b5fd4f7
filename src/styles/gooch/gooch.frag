#include <metal>

uniform vec3 surfaceColor;
uniform vec3 warmColor;
uniform vec3 coolColor;
uniform float diffuseWarm;
uniform float diffuseCool;
uniform vec3 lightPositionInView;
uniform bool lightPositionIsSet;
uniform sampler2D palette;
uniform bool paletteIsSet;
uniform bool metal;

vec3 paletteAt(float t) {
  vec2 halfTexel = 0.5 / vec2(textureSize(palette, 0));
  return textureLod(palette, vec2(clamp(t, halfTexel.x, 1.0 - halfTexel.x), 1.0 - halfTexel.y), 0.0).rgb;
}

void main() {
  vec3 normal = inkNormal();
  InkLight light = inkLight();
  if (lightPositionIsSet || !light.fromScene) {
    // Unset, the position is the origin of view space: the camera's own.
    light.direction = normalize(lightPositionInView - inkPosition());
    light.tone = (dot(normal, light.direction) + 1.0) / 2.0;
    light.tint = vec3(1.0);
  }
  vec3 cool = min(coolColor + diffuseCool * surfaceColor, 1.0);
  vec3 warm = min(warmColor + diffuseWarm * surfaceColor, 1.0) * light.tint;
  vec3 tone = paletteIsSet ? paletteAt(light.tone) : mix(cool, warm, light.tone);
  if (metal) tone = inkAsMetal(tone, light.tone);
  float specular = pow(max(dot(reflect(-light.direction, normal), inkToEye()), 0.0), 32.0);
  inkFragColor = vec4(min(tone + specular, 1.0), 1.0);
}
