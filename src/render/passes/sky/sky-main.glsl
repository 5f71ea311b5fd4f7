void main() {
  inkLoadSurface();
  inkFragColor = vec4(0.0);
  inkMain();
  vec4 color = clamp(inkFragColor, 0.0, 1.0);
  inkResult = vec4(color.rgb * color.a, color.a);
}
