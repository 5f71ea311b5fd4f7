// Smoothed or faulty normals can mispredict a surface that the depths on either side show to be unbroken.
bool climbsSteadily(ivec2 texel, ivec2 across, vec4 here, vec4 there) {
  float gap = there.y - here.y;
  vec2 beside = vec2(here.y - inkSurfaceAt(texel - across).y, inkSurfaceAt(texel + 2 * across).y - there.y);
  bool isSmooth = here.zw == there.zw && dot(inkNormalOf(here), inkNormalOf(there)) > 0.9;
  // Where two facets meet, the climb is anything between theirs.
  bool isBetween = (gap - beside.x) * (gap - beside.y) < 0.0;
  return isSmooth && (isBetween || any(lessThan(abs(beside - gap), 0.5 * (abs(beside) + inkSampleSize(here.y)))));
}
