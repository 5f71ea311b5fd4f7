void main() {
  inkFragColor = vec4(0.0);
  inkMain();
#if defined(INK_DISTORTS)
  inkWriteSurface(vec4(inkFragColor.xy, -inkVaryingPosition.z / inkNearFar.y, 1.0));
#elif defined(INK_GLASS)
  // Only its lines are wanted from this layer.
  inkWriteSurface(vec4(inkFragColor.rgb, 0.0));
#elif defined(INK_BLENDED)
  inkWriteSurface(inkFragColor);
#else
  inkWriteSurface(vec4(inkFragColor.rgb, 1.0));
#endif
}
