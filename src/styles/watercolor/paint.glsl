#include <hand>

// Pigment settles in the paper's pits.
vec3 settled(vec3 absorbance, InkPaper paper, float amount) {
  float pit = 0.7 * (0.5 - paper.tooth) + 0.45 * smoothstep(0.72, 0.84, 1.0 - paper.tooth) - 0.1;
  return absorbance * (1.0 + amount * pit / (1.0 + 0.5 * absorbance));
}
