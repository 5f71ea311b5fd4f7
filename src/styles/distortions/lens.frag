uniform float strength;
in vec3 viewNormal;

// Looking toward the middle of a bulge magnifies it. The bend dies away at the rim, so that lines do not tear.
void main() {
  vec3 normal = normalize(viewNormal);
  float facing = dot(normal, inkToEye());
  vec2 outward = normal.xy - facing * inkToEye().xy;
  inkFragColor = vec4(-outward * abs(facing) * 64.0 * strength, 0.0, 1.0);
}
