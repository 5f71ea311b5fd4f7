void main() {
  inkStyleMain();
#ifdef INK_SURFACES_ONLY
  if (inkOwnSurface.z == 0.0) inkResult = vec4(0.0);
#endif
  inkResult = inkHostColor(inkResult + (1.0 - inkResult.a) * vec4(inkBackground.rgb, 1.0) * inkBackground.a);
  gl_FragDepth = inkHostDepth(inkOwnSurface);
}
