void main() {
  inkPose();
#ifdef INK_PATCHES
  inkPlaceStrokes();
#endif
#ifdef INK_POSITION_TYPE
  vertexPosition = INK_POSITION_TYPE(vec4(inkPosedPosition, 1.0));
#endif
#ifdef INK_NORMAL_TYPE
  vertexNormal = INK_NORMAL_TYPE(vec4(inkPosedNormal, 0.0));
#endif
#ifdef INK_TEX_COORD_TYPE
  vertexTexCoord = INK_TEX_COORD_TYPE(vec4(uv, 0.0, 1.0));
#endif
  inkMain();
  inkPlaceFromClip();
}
