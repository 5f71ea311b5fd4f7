// From a height in standard deviations. This curve is close to the normal distribution's, so all values are about equally common.
float inkToothAt(float height) {
  return 1.0 / (1.0 + exp(-1.7 * clamp(height, -8.0, 8.0)));
}
