void main() {
  inkNativeMain();
#ifdef INK_NATIVE_NORMAL
  inkIdentify();
  inkVaryingNormal = vec3(0.0);
#else
  inkPose();
#endif
#ifdef INK_PATCHES
  inkPlaceStrokes();
#endif
  inkPlaceFromClip();
}
