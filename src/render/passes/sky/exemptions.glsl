#ifdef INK_EXEMPTIONS
uniform sampler2D inkExemptions;
#endif

// x is 1 where the surface takes no fog, and y where it takes no shadow.
vec2 inkExemptionsOf(vec4 surface) {
#ifdef INK_EXEMPTIONS
  return inkTableTexel(inkExemptions, inkFinishOf(surface)).xy;
#else
  return vec2(0.0);
#endif
}

// The depth by which to fog a surface.
float inkFogDepth(vec4 surface) {
  return surface.y * (1.0 - inkExemptionsOf(surface).x);
}

float inkFogDepth(vec2 offsetPx) {
  return inkFogDepth(inkRead(inkSurfaceBuffer, offsetPx));
}
