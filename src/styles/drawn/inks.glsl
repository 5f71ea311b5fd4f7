#include <hand>
#include <hatching>

// An ink or a lead that gives about this colour in open strokes on white, and as alpha how close they must be.
vec4 inkToShow(vec3 color) {
  vec3 absorbance = -log(vec3(0.02, 0.03, 0.09) + vec3(0.98, 0.97, 0.91) * color);
  float most = max(absorbance.r, max(absorbance.g, absorbance.b)) + 1e-4;
  return vec4(exp(-absorbance * max(1.5 / most, 1.0)), 1.0 - exp(-most));
}

// A pale wash of coloured ink, or rubbed pigment, under strokes of it. Black ink leaves none.
vec4 tintUnder(vec3 ink, float amount) {
  float high = max(ink.r, max(ink.g, ink.b)) + 1e-4;
  float chroma = high - min(ink.r, min(ink.g, ink.b));
  return inkLay(vec4(0.0), ink / (0.25 + 0.75 * high), amount * clamp(3.5 * chroma - 0.1, 0.0, 1.0));
}
