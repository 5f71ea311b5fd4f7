uniform float blueGreys;

// Crayons come in strong, clear colours. A grey part gets a slate blue one, since grey wax looks like dirt.
vec3 crayonFor(vec3 color) {
  float high = max(color.r, max(color.g, color.b));
  float chroma = high - min(color.r, min(color.g, color.b));
  float greyness = blueGreys * max(1.0 - chroma * 11.0, 0.0) * min((1.02 - high) * 4.0 + 0.3, 1.0);
  color *= 1.0 - greyness * vec3(0.38, 0.19, 0.02);
  return min(color + (1.0 - high) * (color * vec3(0.55, 0.4, 0.5) + 0.15), 1.0);
}
