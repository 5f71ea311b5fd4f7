// A Gaussian along one axis.
uniform sampler2D inkCells;
uniform ivec2 inkAxis;
// In cells.
uniform float inkSigma;
out vec4 blurred;

void main() {
  ivec2 last = textureSize(inkCells, 0) - 1;
  vec4 sum = vec4(0.0);
  int taps = int(3.0 * inkSigma);
  for (int at = -taps; at <= taps; at++) {
    vec3 cell = texelFetch(inkCells, clamp(ivec2(gl_FragCoord.xy) + at * inkAxis, ivec2(0), last), 0).rgb;
    sum += vec4(cell, 1.0) * exp(-0.5 * float(at * at) / (inkSigma * inkSigma));
  }
  blurred = sum / sum.a;
}
