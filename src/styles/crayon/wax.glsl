#include <hand>

// The next darker crayon in the box is richer, not greyer.
vec3 darkerCrayon(vec3 color) {
  return color * (0.26 + 0.48 * color) + vec3(0.02, 0.01, 0.06);
}

// Wax gathers on the peaks, thicker and deeper in colour, and no pressure fills the deepest pits.
vec4 rubbedOn(vec4 pigment, InkPaper paper, vec3 color, float force, float opacity) {
  float depth = force * (1.42 - 0.34 * min(force, 1.8)) + paper.tooth - 1.0;
  float thickness = clamp(depth, 0.0, 1.0);
  float depthOfColor = thickness * min(force * force, 1.0);
  vec3 wax = color * (1.0 - 0.675 * depthOfColor + 0.64 * depthOfColor * color);
  float smear = min(0.24 * force + 0.14 * force * force, 0.5);
  return inkLay(pigment, wax, opacity * mix(smear, min(0.5 + 0.3 * force + 0.35 * thickness, 1.0), clamp(depth * 4.0, 0.0, 1.0)));
}

// The side of the crayon, rubbed in first, so that no white shows between the strokes of a night.
vec4 rubbedGround(InkPaper paper, vec3 color, float amount) {
  return inkLay(vec4(0.0), color * 1.2 + vec3(0.02, 0.02, 0.06), min(amount * (0.8 + 0.4 * paper.tooth), 0.96));
}
