// Everything here is in world space.
uniform vec3 lightPosition;
uniform vec3 eyePosition;

// These defaults give way to the pass, the technique, the effect and the material, in rising order.
uniform vec3 surfaceColor = vec3(0.5);
uniform vec3 warmColor = vec3(0.4, 0.4, 0.0);
uniform vec3 coolColor = vec3(0.0, 0.0, 0.4);
uniform float diffuseWarm = 0.4;
uniform float diffuseCool = 0.6;

varying vec3 worldPosition;
varying vec3 worldNormal;

void main() {
  vec3 normal = normalize(worldNormal);
  vec3 toLight = normalize(lightPosition - worldPosition);
  vec3 toEye = normalize(eyePosition - worldPosition);

  vec3 cool = min(coolColor + diffuseCool * surfaceColor, 1.0);
  vec3 warm = min(warmColor + diffuseWarm * surfaceColor, 1.0);
  vec3 tone = mix(cool, warm, (dot(normal, toLight) + 1.0) / 2.0);
  float highlight = pow(max(dot(reflect(-toLight, normal), toEye), 0.0), 32.0);
  gl_FragColor = vec4(min(tone + highlight, 1.0), 1.0);
}
