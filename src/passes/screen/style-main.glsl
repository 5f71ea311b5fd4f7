#ifdef INK_SHARED
// Several looks share the picture, and this pass may paint only what belongs to its own.
bool inkIsOwnSample() {
#ifdef INK_READS_LINES
  InkLine line = inkLine();
  if (line.distancePx < line.halfWidthPx * 1.5) return true;
#endif
  return inkPart() > 0.0 && inkFinish(inkFinishOf(inkOwnSurface)).look == inkLook;
}
#endif

void main() {
  inkLoadSurface();
  inkFragColor = vec4(0.0);
  inkMain();
#ifdef INK_LAST_PASS
#ifdef INK_SHARED
  if (!inkIsOwnSample()) discard;
#endif
  vec4 color = clamp(inkFragColor, 0.0, 1.0);
#ifdef INK_FOG
  if (inkPart() > 0.0) color.rgb = inkFogged(color.rgb, inkDepth());
#endif
#ifdef INK_GLASS
  color.a *= inkColor().a;
#endif
  inkResult = vec4(color.rgb * color.a, color.a);
#else
  inkResult = inkFragColor;
#endif
}
