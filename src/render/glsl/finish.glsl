// Each finish has one texel of facts, then one for each kind of line that the detector finds.
uniform sampler2D inkFinishes;

struct InkFinish {
  int look;
  // Its style's passes draw its lines.
  bool drawsOwnLines;
  // It took no part in working out which true edges are hidden.
  bool isUntraced;
};

InkFinish inkFinish(int finish) {
  vec4 facts = inkTableTexel(inkFinishes, finish * 9);
  return InkFinish(int(facts.x), facts.y > 0.5, facts.z > 0.5);
}

// Width in pixels, 0 where true edges are drawn instead;
// colour as 24 bits, or minus the factor by which to darken the surface's own; alpha.
vec3 inkPen(int finish, int kind) {
  return inkTableTexel(inkFinishes, finish * 9 + 1 + kind).xyz;
}
