uniform sampler2D inkRepairedColors;
uniform sampler2D inkRepairedSurfaces;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 surface;
#ifdef INK_PATCHES
layout(location = 2) out uvec4 firstPatch;
layout(location = 3) out uvec4 secondPatch;
#endif

void main() {
#ifdef INK_PATCHES
  firstPatch = secondPatch = uvec4(0u);
#endif
  color = texelFetch(inkRepairedColors, ivec2(gl_FragCoord.xy), 0);
  surface = texelFetch(inkRepairedSurfaces, ivec2(gl_FragCoord.xy), 0);
  if (surface.z == 0.0) discard;
}
