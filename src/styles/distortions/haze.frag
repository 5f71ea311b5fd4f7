uniform float strength;
in vec3 viewNormal;

// Ripples that rise, at wavelengths with no common measure so that they never repeat.
vec2 shimmer(vec2 place, float seconds) {
  float sway = sin(place.x * 0.047 + 1.7 * sin(place.y * 0.021 - seconds * 2.3));
  return vec2(
    sin(place.y * 0.13 - seconds * 8.0 + 2.2 * sway) + 0.5 * sin(place.y * 0.291 + place.x * 0.083 - seconds * 13.0),
    0.6 * sin(place.x * 0.11 + place.y * 0.067 - seconds * 6.1 + 1.3 * sway)
  );
}

void main() {
  float thickness = smoothstep(0.15, 0.85, abs(dot(normalize(viewNormal), inkToEye())));
  inkFragColor = vec4(shimmer(inkPixel() / inkScale, inkTime) * thickness * 4.5 * strength, 0.0, 1.0);
}
