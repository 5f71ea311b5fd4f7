// The nearest of so many even steps from 0 to 1, with borders one sample wide.
vec3 inSteps(vec3 value, float steps) {
  vec3 scaled = value * steps;
  vec3 slope = clamp(fwidth(scaled), 1e-3, 0.5);
  return (floor(scaled) + clamp((fract(scaled) - 0.5) / slope + 0.5, 0.0, 1.0)) / steps;
}

// A sky's gradients and clouds as flat bands. A plain colour stays as it is.
vec3 inBands(vec3 sky) {
#ifdef INK_BACKDROP
  float luma = inkLuma(sky);
  float band = inSteps(vec3(luma), 11.0).x;
  sky = luma > 0.5 ? 1.0 - (1.0 - sky) * (1.0 - band) / (1.0001 - luma) : sky * (band + 0.04) / (luma + 0.04);
#endif
  return sky;
}
