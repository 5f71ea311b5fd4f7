#ifndef INK_NOISE
#define INK_NOISE

// Integer arithmetic alone, so that every driver gives the same numbers.
uint inkHash(uint bits) {
  bits = (bits ^ bits >> 16) * 0x7feb352du;
  bits = (bits ^ bits >> 15) * 0x846ca68bu;
  return bits ^ bits >> 16;
}

uvec4 inkHash(uvec4 bits) {
  bits = (bits ^ bits >> 16) * 0x7feb352du;
  bits = (bits ^ bits >> 15) * 0x846ca68bu;
  return bits ^ bits >> 16;
}

// A hash as four numbers from 0 to 1.
vec4 inkRandoms(uint hash) {
  return vec4(ivec4(uvec4(hash) >> uvec4(0u, 8u, 16u, 24u) & 255u)) * (1.0 / 255.0);
}

// Smooth hills about one unit apart, that never repeat: the height, from about -1 to 1, and its slope.
vec3 inkHills(vec2 place, uint salt) {
  vec2 cell = floor(place);
  vec2 inside = place - cell;
  uvec2 corner = uvec2(ivec2(cell));
  uvec4 hashes = inkHash((corner.x + uvec4(0u, 1u, 0u, 1u)) * 0x9e3779b1u + (corner.y + uvec4(0u, 0u, 1u, 1u)) * 0x85ebca77u + salt);
  vec4 slopeX = vec4(ivec4(hashes & 1023u)) * (1.0 / 256.0) - 2.0;
  vec4 slopeY = vec4(ivec4(hashes >> 22)) * (1.0 / 256.0) - 2.0;
  vec4 heights = slopeX * (inside.x - vec4(0.0, 1.0, 0.0, 1.0)) + slopeY * (inside.y - vec4(0.0, 0.0, 1.0, 1.0));
  // A height of its own at each corner hides the grid.
  heights += vec4(ivec4(hashes >> 11 & 1023u)) * (1.0 / 1024.0) - 0.5;
  vec2 ease = inside * inside * (3.0 - 2.0 * inside);
  vec2 easeSlope = 6.0 * inside * (1.0 - inside);
  vec4 weights = vec4(1.0 - ease.x, ease.x, 1.0 - ease.x, ease.x) * vec4(1.0 - ease.yy, ease.yy);
  vec2 rises = vec2(mix(heights.y - heights.x, heights.w - heights.z, ease.y), mix(heights.z - heights.x, heights.w - heights.y, ease.x));
  return vec3(dot(weights, heights), vec2(dot(weights, slopeX), dot(weights, slopeY)) + easeSlope * rises);
}

float inkNoise(vec2 place, uint salt) {
  return inkHills(place, salt).x;
}

// Close to the sine of so many turns, and far cheaper.
vec4 inkWaves(vec4 turns) {
  vec4 saw = fract(turns) * 2.0 - 1.0;
  return 4.0 * saw * (abs(saw) - 1.0);
}

#endif
