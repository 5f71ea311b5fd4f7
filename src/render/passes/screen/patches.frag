// For each patch of 4 × 4 samples, the box around its marked ones, as in blocks.frag. It is written out in full, since
// in software GL a loop would cost as much as the reads. The fraction of x is how many edges the patch has, over 64.
uniform sampler2D inkMarks;
out vec4 box;

const float FAR = 1e6;

float markAt(int x, int y) {
  vec4 texel = texelFetch(inkMarks, 4 * ivec2(gl_FragCoord.xy) + ivec2(x, y), 0);
#ifdef INK_EDGES
  return min(texel.x, 1.0) + min(texel.y, 1.0);
#else
  return texel.z;
#endif
}

#ifdef INK_OPAQUE
// An opaque surface has an alpha of 1, so one blended read tells whether any of four samples is on it.
float quarterAt(float x, float y) {
  return textureLod(inkMarks, (4.0 * gl_FragCoord.xy + vec2(x, y)) / vec2(textureSize(inkMarks, 0)), 0.0).a;
}

mat4 marksOfPatch() {
  vec4 low = vec2(quarterAt(-1.0, -1.0), quarterAt(1.0, -1.0)).xxyy;
  vec4 high = vec2(quarterAt(-1.0, 1.0), quarterAt(1.0, 1.0)).xxyy;
  return mat4(low, low, high, high);
}
#else
vec4 rowAt(int y) {
  return vec4(markAt(0, y), markAt(1, y), markAt(2, y), markAt(3, y));
}

mat4 marksOfPatch() {
  return mat4(rowAt(0), rowAt(1), rowAt(2), rowAt(3));
}
#endif

// Where the marked ones of four start, and minus where they end.
vec2 spanOf(vec4 marks) {
  vec4 unmarked = FAR * step(marks, vec4(0.0));
  vec4 starts = unmarked + vec4(0.0, 1.0, 2.0, 3.0);
  vec4 ends = unmarked - vec4(1.0, 2.0, 3.0, 4.0);
  vec4 halves = min(vec4(starts.xy, ends.xy), vec4(starts.zw, ends.zw));
  return min(halves.xz, halves.yw);
}

void main() {
  mat4 rows = marksOfPatch();
  vec2 corner = 4.0 * floor(gl_FragCoord.xy);
  box = vec4(corner, -corner) + vec4(spanOf(rows * vec4(1.0)), spanOf(vec4(1.0) * rows)).xzyw;
#ifdef INK_EDGES
  box.x += dot(rows * vec4(1.0), vec4(1.0 / 64.0));
#endif
}
