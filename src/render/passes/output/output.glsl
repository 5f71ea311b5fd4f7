uniform sampler2D inkPicture;
in vec2 tilePx;
out vec4 pixel;

// Samples are averaged as sRGB, as in an SVG viewer. In linear light a thin line would lose a third of its ink.
vec4 average(sampler2D picture) {
  ivec2 corner = ivec2(tilePx) * INK_SAMPLES;
  vec4 sum = texelFetch(picture, corner, 0);
#if INK_SAMPLES == 2
  sum += texelFetch(picture, corner + ivec2(1, 0), 0);
  sum += texelFetch(picture, corner + ivec2(0, 1), 0);
  sum += texelFetch(picture, corner + 1, 0);
#endif
  return sum / float(INK_SAMPLES * INK_SAMPLES);
}

ivec2 middleTexel() {
  return ivec2(tilePx) * INK_SAMPLES + INK_SAMPLES / 2;
}

#ifdef INK_GLOWS
uniform sampler2D inkGlows;
#endif

// The picture ends at white. Emission beyond that comes back as a factor, so that lines and glass still dim it.
vec4 glowing(vec4 color) {
#ifdef INK_GLOWS
  float depth = inkSurfaceAt(middleTexel()).y;
  vec3 clearness = inkFogged(vec3(1.0), depth) - inkFogged(vec3(0.0), depth);
  color.rgb *= max(texelFetch(inkGlows, middleTexel(), 0).rgb * clearness, 1.0);
#endif
  return color;
}
