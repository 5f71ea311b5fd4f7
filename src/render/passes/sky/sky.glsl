// For a pass that covers the sky.
uniform vec4 inkSkyColor;
#ifdef INK_BACKDROP
uniform sampler2D inkBackdrop;
#endif

// The sky as three would show it, in sRGB; alpha is 0 where there is none. Under a surface in fog it has the fog's colour.
vec4 inkSky(vec2 offsetPx) {
  vec4 sky = inkSkyColor;
#ifdef INK_BACKDROP
  vec4 backdrop = inkRead(inkBackdrop, offsetPx);
  sky = backdrop + (1.0 - backdrop.a) * sky;
  sky.rgb /= max(sky.a, 1e-6);
#endif
#ifdef INK_FOG
  vec4 surface = inkRead(inkSurfaceBuffer, offsetPx);
  if (surface.z > 0.0) sky = mix(sky, vec4(inkFogColor, 1.0), min(16.0 * inkHaze(inkFogDepth(surface)), 1.0));
#endif
  return sky;
}

vec4 inkSky() {
  return inkSky(vec2(0.0));
}

// The sky, brightened by so much of `inkHalo()`. A dark sky shows it most.
vec3 inkHaloed(vec3 sky, vec3 halo) {
  float peak = max(halo.r, max(halo.g, halo.b));
  return 1.0 - (1.0 - sky) * (1.0 - sqrt(halo / (peak + 1e-6)) * peak / (peak + 1.3));
}
