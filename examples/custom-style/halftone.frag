uniform vec3 dotColor;
uniform float dotPitch;

void main() {
  // A grid at 45 degrees, fixed to the whole picture so that tiles join.
  vec2 grid = mat2(0.7071, 0.7071, -0.7071, 0.7071) * inkPixel() / dotPitch;
  float radius = 0.62 * sqrt(max(0.85 - inkLight().tone, 0.0));
  float covered = smoothstep(0.0, 1.0 / dotPitch, radius - length(fract(grid) - 0.5));
  gl_FragColor = vec4(mix(mix(inkPaperColor, inkColor().rgb, 0.7), dotColor, covered), 1.0);
}
