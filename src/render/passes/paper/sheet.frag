// Makes the piece of paper under a tile, as channel.glsl reads it, or the stock from which grain.glsl cuts swatches.
// Pixels of the picture for each unit of the paper. The finest tooth is about two units across.
uniform float inkPaperUnit;
uniform float inkPaperCell;
#ifdef INK_GRAIN_STOCK
layout(location = 0) out vec4 paper;
#else
layout(location = 0) out uint paper;
#endif

#ifdef INK_PAPER_IMAGE
uniform sampler2D inkPaperImage;
uniform sampler2D inkPaperLevels;

vec4 paperAt(vec2 place) {
  // Every other copy is mirrored, so that any photograph repeats without a seam.
  vec2 size = vec2(textureSize(inkPaperImage, 0));
  vec2 uv = clamp(1.0 - abs(1.0 - mod(place / size, 2.0)), 0.5 / size, 1.0 - 0.5 / size);
  vec3 color = textureLod(inkPaperImage, uv, -log2(inkPaperUnit * inkSamplesPerPx / inkPaperCell)).rgb;
  vec2 levels = texelFetch(inkPaperLevels, ivec2(0), 0).xy;
  return vec4(color, (inkLuma(color) - levels.x) / max(levels.y, 0.004));
}
#else
const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);

// A short, bent hair in each cell of a grid.
float fibre(vec2 place, uint salt) {
  uvec2 cell = uvec2(ivec2(floor(place)));
  uint hash = inkHash(cell.x * 0x9e3779b1u + cell.y * 0x85ebca77u + salt);
  vec4 random = inkRandoms(hash) - 0.5;
  vec2 along = normalize(random.xy);
  vec2 offset = fract(place) - 0.5 - 0.25 * random.zw;
  float t = dot(offset, along) / 0.34;
  float away = dot(offset, vec2(along.y, -along.x)) + 0.2 * random.z * t * t;
  return max(1.0 - abs(away) * 45.0, 0.0) * max(1.0 - t * t, 0.0) * sign(random.w);
}

// The colour, and the height in standard deviations.
vec4 paperAt(vec2 place) {
  vec3 felt = inkHills(TURN * place / 6.5, 1u);
  vec3 tooth = inkHills((place + 0.5 * felt.yz) / vec2(2.5, 3.1), 2u);
  float grit = inkNoise(place * TURN / 1.35, 3u);
  float cloud = inkNoise(place * TURN / 37.0, 4u);
  float fibres = fibre(place / 34.0, 5u) + fibre(TURN * place / 47.0, 6u);
  float height = 1.0 * felt.x + 1.85 * tooth.x + 1.05 * grit + 0.22 * cloud + 0.9 * fibres;
  float relief = dot(0.7 * felt.yz * TURN + 0.6 * tooth.yz, vec2(0.6, -0.8));
  return vec4(vec3(1.0 + 0.0085 * relief + 0.004 * cloud + 0.022 * fibres), height);
}
#endif

void main() {
  vec4 here = paperAt((inkTileOriginPx + gl_FragCoord.xy * inkPaperCell / inkSamplesPerPx) / inkPaperUnit);
  float tooth = inkToothAt(here.a);
#ifdef INK_GRAIN_STOCK
  paper = vec4(tooth, 0.5 + here.a / 8.0, here.b - 0.5, 1.0);
#else
  uvec4 bytes = uvec4(clamp(vec4(here.rgb * 224.0, tooth * 255.0) + 0.5, 0.0, 255.0));
  paper = bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
#endif
}
