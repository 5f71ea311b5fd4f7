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

#ifdef INK_SOFTENS_STEPS
// With one sample a pixel, a bend too shallow for a line would show stair steps.
void inkSoftenNormal() {
  vec3 normal = inkNormal();
  vec3 sum = 3.0 * normal;
  for (int side = 0; side < 4; side++) {
    vec4 other = inkSurfaceAt(ivec2(gl_FragCoord.xy) + ivec2(side == 0, side == 1) - ivec2(side == 2, side == 3));
    sum += other.zw == inkOwnSurface.zw ? inkNormalOf(other) : normal;
  }
  inkOwnSurface.x = inkPackNormal(sum);
}
#endif

void main() {
  inkLoadSurface();
#ifdef INK_SOFTENS_STEPS
  inkSoftenNormal();
#endif
  inkFragColor = vec4(0.0);
  inkMain();
#if defined(INK_LAST_PASS) && defined(INK_LAYS_ITS_OWN_SHEET)
  // It has seen to other styles, fog and glass itself, since its pigment strays beyond its surfaces.
  inkResult = vec4(inkFragColor.rgb * inkFragColor.a, inkFragColor.a);
#elif defined(INK_LAST_PASS)
#ifdef INK_SHARED
  if (!inkIsOwnSample()) discard;
#endif
  vec4 color = clamp(inkFragColor, 0.0, 1.0);
#ifdef INK_FOG
  if (inkPart() > 0.0) color = inkInFog(color.rgb, inkFogDepth(inkOwnSurface)) * vec4(1.0, 1.0, 1.0, color.a);
#endif
#ifdef INK_GLASS
  color.a *= inkColor().a;
#endif
  inkResult = vec4(color.rgb * color.a, color.a);
#elif defined(INK_COARSE) && !defined(INK_COVERS_PICTURE)
  inkResult = inkPart() > 0.0 ? inkFragColor : vec4(0.0);
#else
  inkResult = inkFragColor;
#endif
}
