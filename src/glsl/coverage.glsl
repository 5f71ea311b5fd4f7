// The share of a sample, one unit wide, that a line covers. Across the line these add up to its width, however thin.
float inkCoverage(float distance, float halfWidth) {
  return max(min(distance + 0.5, halfWidth) - max(distance - 0.5, -halfWidth), 0.0);
}
