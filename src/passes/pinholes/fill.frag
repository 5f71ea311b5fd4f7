uniform sampler2D inkMendedColors;
uniform sampler2D inkMendedSurfaces;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 surface;

void main() {
  color = texelFetch(inkMendedColors, ivec2(gl_FragCoord.xy), 0);
  surface = texelFetch(inkMendedSurfaces, ivec2(gl_FragCoord.xy), 0);
  if (surface.z == 0.0) discard;
}
