uniform sampler2D inkPicture;
in vec2 tilePx;
out vec4 pixel;

// Samples are averaged as sRGB, as in an SVG viewer. In linear light a thin line would lose a third of its ink.
vec4 average(ivec2 corner) {
  vec4 sum = texelFetch(inkPicture, corner, 0);
#if INK_SAMPLES == 2
  sum += texelFetch(inkPicture, corner + ivec2(1, 0), 0);
  sum += texelFetch(inkPicture, corner + ivec2(0, 1), 0);
  sum += texelFetch(inkPicture, corner + 1, 0);
#endif
  return sum / float(INK_SAMPLES * INK_SAMPLES);
}

void main() {
  ivec2 corner = ivec2(tilePx) * INK_SAMPLES;
  pixel = inkHostColor(average(corner));
  gl_FragDepth = inkHostDepth(texelFetch(inkSurfaceBuffer, corner + INK_SAMPLES / 2, 0));
}
