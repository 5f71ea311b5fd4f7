// A surface texel is four floats, each of which holds 24 bits exactly:
//   x  the view-space normal, on an octahedron, 12 bits an axis
//   y  the distance in front of the camera
//   z  16 * part + which of the part's materials; the background is part 0
//   w  1024 * finish + CAD face; 0 is no face. A finish is a row of the table of pens.

float inkPackNormal(vec3 normal) {
  vec3 octahedral = normal / (abs(normal.x) + abs(normal.y) + abs(normal.z));
  vec2 signs = step(0.0, octahedral.xy) * 2.0 - 1.0;
  vec2 folded = octahedral.z >= 0.0 ? octahedral.xy : (1.0 - abs(octahedral.yx)) * signs;
  vec2 steps = floor(folded * 2047.0 + 2047.5);
  return steps.x * 4096.0 + steps.y;
}

vec3 inkNormalOf(vec4 texel) {
  float high = floor(texel.x * (1.0 / 4096.0));
  vec2 folded = (vec2(high, texel.x - high * 4096.0) - 2047.0) * (1.0 / 2047.0);
  float z = 1.0 - abs(folded.x) - abs(folded.y);
  return normalize(vec3(folded - (step(0.0, folded) * 2.0 - 1.0) * max(-z, 0.0), z));
}

float inkPartOf(vec4 texel) {
  return floor(texel.z * (1.0 / 16.0));
}

int inkFinishOf(vec4 texel) {
  return int(texel.w) >> 10;
}

int inkFaceOf(vec4 texel) {
  return int(texel.w) & 1023;
}
