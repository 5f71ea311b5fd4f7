uniform sampler2D inkSource;
out vec4 color;

void main() {
  color = clamp(texelFetch(inkSource, ivec2(gl_FragCoord.xy), 0), 0.0, 1.0);
#ifdef INK_OWN_LINES
  InkLine line = inkLine();
  color *= clamp(line.halfWidthPx - line.distancePx + 0.5, 0.0, 1.0);
#endif
}
