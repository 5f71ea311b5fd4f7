// An illustrator draws what is far away with a finer line, and what is small and crowded with a hint of one.
// Lengths are in samples.
uniform sampler2D inkLineDensity;
uniform float inkDensityCell;
// Crowding is judged as if every pen were between these widths. A bold one is not crowded by its boldness, and even
// hairlines darken a thing that is only a few pixels wide.
uniform vec2 inkJudgedWidths;
// One over the depth from which lines get finer.
uniform float inkThinningNearness;
// How much distance counts, and how much crowding does.
uniform vec2 inkThinning;

// Lines may cover this share of the paper, however many there are, and are left alone up to the second.
const float INK_MOST_COVER = 0.24;
const float INK_FREE_COVER = 0.14;
// A surface between so many pen widths across is broad enough to keep its line in a crowd.
const vec2 INK_BROAD_WIDTHS = vec2(1.5, 5.0);
// Width falls off more slowly than size does, and only down to this share.
const float INK_FALLOFF = 0.6;
const float INK_FINEST_SHARE = 0.35;

// How broad the surface is that lies behind an edge, from 0 to 1.
float inkBreadth(ivec2 texel, ivec2 inward, vec2 normal, float width) {
  float perStep = abs(dot(vec2(inward), normal)) / width;
  int most = int(min(ceil(INK_BROAD_WIDTHS.y / perStep), 2.0 * inkDensityCell));
  int steps = 1;
  while (steps < most && dot(texelFetch(inkEdges, inkClampTexel(texel + steps * inward), 0).xy, vec2(abs(inward))) == 0.0) steps++;
  return steps == most ? 1.0 : smoothstep(INK_BROAD_WIDTHS.x, INK_BROAD_WIDTHS.y, float(steps) * perStep);
}

// The share of its width that a line keeps among its neighbours.
float inkShareInCrowd(float width, float part, ivec2 texel, ivec2 inward, vec2 normal) {
  // Only the owner's side counts, so that a figure keeps its line in front of a thicket.
  vec2 place = gl_FragCoord.xy + 0.5 * inkDensityCell * normal;
  float density = textureLod(inkLineDensity, place / (inkDensityCell * vec2(textureSize(inkLineDensity, 0))), 0.0).x;
  float judged = clamp(width, inkJudgedWidths.x, inkJudgedWidths.y);
  float excess = density * judged - INK_FREE_COVER;
  if (excess <= 0.0) return 1.0;
  float kept = (INK_FREE_COVER + excess / (1.0 + excess / (INK_MOST_COVER - INK_FREE_COVER))) / (INK_FREE_COVER + excess);
  // A few parts keep more of their line and the others less, so that a crowd reads as single things and not as a grey.
  float luck = fract(0.618034 * mod(part, 4096.0));
  kept *= 1.0 + (1.0 - kept) * (2.4 * luck * luck - 0.8);
  return mix(min(kept, 1.0), 1.0, inkBreadth(texel, inward, normal, max(judged, 2.0)));
}

// The width to give the line of this surface texel. `inward` is a step toward it, and `normal` the true direction there.
float inkThinned(float width, vec4 owner, ivec2 texel, ivec2 inward, vec2 normal) {
  float far = max(owner.y * inkThinningNearness, 1.0);
  float share = far > 1.0 ? mix(1.0, max(pow(far, -INK_FALLOFF), INK_FINEST_SHARE), inkThinning.x) : 1.0;
  if (inkThinning.y > 0.0) share *= mix(1.0, inkShareInCrowd(width, inkPartOf(owner), texel, inward, normal), inkThinning.y);
  return width * share;
}
