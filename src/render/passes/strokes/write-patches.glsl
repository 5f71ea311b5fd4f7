// Writes the coordinates of the two charts that fit best, as channel.glsl reads them:
//   x, y  along and across the strokes; the three lowest bits of each hold half of the patch's share
//   z, w  how x and y grow per sample, across and up, as the upper halves of two floats each
uniform vec3 inkChartAlong[8];
uniform vec3 inkChartAcross[8];
in vec3 inkVaryingRest;
in vec4 inkVaryingEvenFits;
in vec4 inkVaryingOddFits;
#ifdef INK_PATCHES_ALONE
layout(location = 0) out uvec4 inkOutFirstPatch;
layout(location = 1) out uvec4 inkOutSecondPatch;
#else
layout(location = 2) out uvec4 inkOutFirstPatch;
layout(location = 3) out uvec4 inkOutSecondPatch;
#endif

// Two charts overlap where their fits differ by less than this.
const float INK_OVERLAP = 0.07 * 4095.0 * 64.0;

uint inkPackSlope(vec2 slope) {
  uvec2 bits = floatBitsToUint(slope) + 0x8000u;
  return bits.x & 0xffff0000u | bits.y >> 16;
}

uvec4 inkPackPatch(int chart, uint share, vec3 restDx, vec3 restDy) {
  vec3 along = inkChartAlong[chart];
  vec3 across = inkChartAcross[chart];
  vec2 place = vec2(dot(inkVaryingRest, along), dot(inkVaryingRest, across)) + float(chart) * vec2(0.1377, 0.0613);
  return uvec4(
    floatBitsToUint(place) & ~7u | uvec2(share >> 3, share & 7u),
    inkPackSlope(vec2(dot(restDx, along), dot(restDy, along))),
    inkPackSlope(vec2(dot(restDx, across), dot(restDy, across)))
  );
}

void inkWritePatches() {
  // With the chart's number in the lowest bits, sorting the fits sorts the charts.
  vec4 even = floor(inkVaryingEvenFits * 8.0) * 8.0 + vec4(0.0, 2.0, 4.0, 6.0);
  vec4 odd = floor(inkVaryingOddFits * 8.0) * 8.0 + vec4(1.0, 3.0, 5.0, 7.0);
  vec4 high = max(even, odd);
  vec4 low = min(even, odd);
  vec2 first = max(high.xy, high.zw);
  vec2 loser = min(high.xy, high.zw);
  vec2 second = max(loser, max(low.xy, low.zw));
  vec2 third = min(loser, max(low.xy, low.zw));
  third = max(third, min(low.xy, low.zw));
  float best = max(first.x, first.y);
  float next = max(min(first.x, first.y), max(second.x, second.y));
  float rest = max(max(third.x, third.y), max(min(second.x, first.y), min(first.x, second.y)));

  // The second chart's share falls to nothing before a third can take its place.
  float least = max(rest, best - INK_OVERLAP);
  uint share = uint(63.0 * (next - min(least, next)) / (best + next - 2.0 * min(least, next)) + 0.5);
  vec3 restDx = dFdx(inkVaryingRest);
  vec3 restDy = dFdy(inkVaryingRest);
  inkOutFirstPatch = inkPackPatch(int(best) & 7, 63u - share, restDx, restDy);
  inkOutSecondPatch = inkPackPatch(int(next) & 7, share, restDx, restDy);
}
