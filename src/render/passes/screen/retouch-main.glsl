void main() {
  inkLoadSurface();
  inkFragColor = vec4(0.0);
  inkMain();
#ifndef INK_COVERS_PICTURE
  if (inkPart() == 0.0) discard;
#endif
#ifdef INK_LAST_PASS
  vec4 color = clamp(inkFragColor, 0.0, 1.0);
#ifdef INK_KEEPS_COVER
  color.a = min(color.a, inkPicture().a);
#endif
  inkResult = vec4(color.rgb * color.a, color.a);
#else
  inkResult = inkFragColor;
#endif
}
