// 0 in the open, and toward 1 in corners and where parts meet.
float inkOcclusion() {
  vec2 place = gl_FragCoord.xy / float(inkOcclusionCell);
#ifdef INK_SMOOTH_OCCLUSION
  ivec2 cell = ivec2(floor(place - 0.5));
  vec2 share = fract(place - 0.5);
  vec2 sum = vec2(0.0, 1e-4);
  inkAddOcclusionCell(cell, (1.0 - share.x) * (1.0 - share.y), inkDepth(), sum);
  inkAddOcclusionCell(cell + ivec2(1, 0), share.x * (1.0 - share.y), inkDepth(), sum);
  inkAddOcclusionCell(cell + ivec2(0, 1), (1.0 - share.x) * share.y, inkDepth(), sum);
  inkAddOcclusionCell(cell + ivec2(1, 1), share.x * share.y, inkDepth(), sum);
  float blocked = sum.x / sum.y;
#else
  float blocked = texelFetch(inkOcclusionCells, ivec2(place), 0).x;
#endif
  return min(blocked * 3.0, 1.0);
}
