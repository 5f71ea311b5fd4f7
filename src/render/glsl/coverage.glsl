// The share of a sample, one unit wide, that a line covers. Across the line these add up to its width, however thin.
float inkCoverage(float distance, float halfWidth) {
  return max(min(distance + 0.5, halfWidth) - max(distance - 0.5, -halfWidth), 0.0);
}

// The share of a square sample that lies behind a straight border, this far past its middle.
float inkShareBehind(float past, vec2 footprint) {
  float overlap = max(0.5 * (footprint.x + footprint.y) - abs(past), 0.0);
  float corner = min(overlap, footprint.y);
  float share = (overlap - corner + 0.5 * corner * corner / footprint.y) / footprint.x;
  return past > 0.0 ? 1.0 - share : share;
}

// The same for a line that runs in a known direction, or across it: exact, so that hairlines stay even at any angle.
float inkCoverage(float distance, float halfWidth, vec2 direction) {
  vec2 sides = abs(direction);
  vec2 footprint = vec2(max(sides.x, sides.y), max(min(sides.x, sides.y), 1e-3));
  return inkShareBehind(halfWidth - distance, footprint) - inkShareBehind(-halfWidth - distance, footprint);
}
