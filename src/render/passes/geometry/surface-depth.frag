out vec4 unused;

void main() {
  inkLoadSurface();
  unused = vec4(0.0);
  gl_FragDepth = inkPart() > 0.0 ? min(inkHostDepth(inkOwnSurface), 0.9999999) : 1.0;
}
