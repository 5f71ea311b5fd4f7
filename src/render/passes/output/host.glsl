// Clip z and w are each a multiple of view z plus a constant.
uniform vec4 inkClipDepth;

// From premultiplied sRGB.
vec4 inkHostColor(vec4 color) {
#ifdef INK_LINEAR_OUTPUT
  color.rgb = inkToLinear(color.rgb / max(color.a, 1e-6)) * color.a;
#endif
  return color;
}

float inkHostDepth(vec4 surface) {
  vec2 clip = inkClipDepth.xz * -surface.y + inkClipDepth.yw;
  float depth = 0.5 + 0.5 * clip.x / clip.y;
#ifdef INK_LOGARITHMIC_DEPTH
  if (inkPerspective > 0.5) depth = log2(1.0 + surface.y) / log2(1.0 + inkNearFar.y);
#endif
  return surface.z > 0.0 ? depth : 1.0;
}
