// A fragment belongs to this layer when its alpha is at least x and less than y.
uniform vec2 inkAlphaRange;
#ifdef INK_LIGHT_PASS
uniform sampler2D inkSeenSurfaces;
#endif
#ifdef INK_GLASS
// All the layer's panes laid over each other, premultiplied.
uniform sampler2D inkTints;
uniform bool inkHasTints;
#endif

// The colour is sRGB. `baked` is the light of a light map, and the share that an occlusion map takes away.
void inkWriteMaterial(vec4 color, vec3 emission, vec4 baked) {
#if defined(INK_LIGHT_PASS)
  inkWriteSurface(color);
  vec4 seen = texelFetch(inkSeenSurfaces, ivec2(gl_FragCoord.xy), 0);
  if (seen.z != inkOutSurface.z || abs(seen.y - inkOutSurface.y) > 1e-5 * length(inkVaryingPosition)) discard;
#ifdef INK_UNLIT
  // A colour beyond white is how an unlit material is made to glow.
  emission = any(greaterThan(color.rgb, vec3(1.002))) ? inkToLinear(color.rgb) : vec3(0.0);
  inkOutColor = vec4(emission, 1.0);
#else
  inkOutColor = vec4(emission, 0.0);
#endif
  inkOutSurface = baked;
#elif defined(INK_GLASS)
  vec4 tint = texelFetch(inkTints, inkHasTints ? ivec2(gl_FragCoord.xy) : ivec2(0), 0);
  inkWriteSurface(inkHasTints && tint.a > 0.0 ? vec4(tint.rgb / tint.a, tint.a) : clamp(color, 0.0, 1.0));
#else
  inkWriteSurface(vec4(color.rgb, 1.0));
#endif
#ifdef INK_ALPHA_RANGE
  if (color.a < inkAlphaRange.x || color.a >= inkAlphaRange.y) discard;
#endif
}
