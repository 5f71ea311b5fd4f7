// The mean emission of a cell.
uniform sampler2D inkEmissionBuffer;
uniform int inkCell;
out vec4 mean;

void main() {
  ivec2 corner = ivec2(gl_FragCoord.xy) * inkCell;
  // Sixteen samples of a cell are enough.
  int stride = max(inkCell / 4, 1);
  vec3 sum = vec3(0.0);
  for (int y = stride / 2; y < inkCell; y += stride) {
    for (int x = stride / 2; x < inkCell; x += stride) {
      vec3 emission = texelFetch(inkEmissionBuffer, inkClampTexel(corner + ivec2(x, y)), 0).rgb;
      // A faint emission is only a tint, and a blinding one has no larger halo than a bright one.
      float peak = max(emission.r, max(emission.g, emission.b));
      sum += emission * smoothstep(0.1, 0.7, peak) / max(0.5 * peak, 1.0);
    }
  }
  mean = vec4(sum * float(stride * stride) / float(inkCell * inkCell), 1.0);
}
