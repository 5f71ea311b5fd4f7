uniform sampler2D inkPicture;
// Clip z and w are each a multiple of view z plus a constant.
uniform vec4 inkClipDepth;
in vec2 tilePx;
out vec4 pixel;

// Samples are averaged as sRGB, as in an SVG viewer. In linear light a thin line would lose a third of its ink.
vec4 average(ivec2 corner) {
  vec4 sum = vec4(0.0);
  for (int y = 0; y < INK_SAMPLES; y++) {
    for (int x = 0; x < INK_SAMPLES; x++) sum += texelFetch(inkPicture, corner + ivec2(x, y), 0);
  }
  return sum / float(INK_SAMPLES * INK_SAMPLES);
}

float windowDepth(float depth) {
#ifdef INK_LOGARITHMIC_DEPTH
  if (inkPerspective > 0.5) return log2(1.0 + depth) / log2(1.0 + inkNearFar.y);
#endif
  vec2 clip = inkClipDepth.xz * -depth + inkClipDepth.yw;
  return 0.5 + 0.5 * clip.x / clip.y;
}

void main() {
  ivec2 corner = ivec2(tilePx) * INK_SAMPLES;
  pixel = average(corner);
#ifdef INK_LINEAR_OUTPUT
  pixel.rgb = inkToLinear(pixel.rgb / max(pixel.a, 1e-6)) * pixel.a;
#endif
  vec4 surface = texelFetch(inkSurfaceBuffer, corner + INK_SAMPLES / 2, 0);
  gl_FragDepth = surface.z > 0.0 ? windowDepth(surface.y) : 1.0;
}
