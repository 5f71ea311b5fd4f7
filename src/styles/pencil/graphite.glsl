// Graphite is soft: it greys the pits too, where wax would leave them bare.
float graphite(InkPaper paper, float force) {
  return min(force, 1.0) * 0.42 + 0.54 * inkCatch(paper, force, 0.9);
}
