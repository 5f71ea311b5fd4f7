// For a style that draws by hand. Its passes read paper and cover the picture, and the last ends with inkOnPaper.
#ifndef INK_LAYS_ITS_OWN_SHEET
#define INK_LAYS_ITS_OWN_SHEET

// Differs for each seed, and changes `boil` times a second.
uint inkDrawingNumber(int seed, float boil) {
  return inkHash(uint(seed) * 0x9e3779b1u + uint(int(floor(inkTime * boil + 1e-3))) + 1u);
}

// Four unrelated drifts of the hand, each from about -1 to 1, that turn about once in so many pixels of the reference picture.
vec4 inkDrift(float wavelength, vec4 phases) {
  vec2 place = inkPixel() / (wavelength * inkScale);
  vec4 bend = inkWaves(place.x * vec4(0.31, -0.43, 0.53, 0.17) + place.y * vec4(0.47, 0.29, -0.19, 0.59) + phases);
  vec4 turns = place.x * vec4(0.83, 0.61, -0.71, 1.09) + place.y * vec4(-0.67, 0.97, 0.79, 0.37);
  return 0.62 * inkWaves(turns + 0.33 * bend.wzxy + phases.yzwx) + 0.5 * bend;
}

// Four quicker waves on top of such a drift, which keeps them from being regular.
vec4 inkTremor(float wavelength, vec4 drift) {
  vec2 place = inkPixel() / (wavelength * inkScale);
  return 0.7 * inkWaves(place.x * vec4(0.61, 0.87, -0.71, 0.53) + place.y * vec4(0.77, -0.49, 0.59, 0.91) + 0.8 * drift.wzyx);
}

// The offset itself where it meets a surface, and otherwise one about `reachPx` further on that does, if any.
// Strokes read there carry on past the outline.
vec2 inkTowardSurface(vec2 offsetPx, float reachPx) {
  if (inkPart(offsetPx) > 0.0) return offsetPx;
  vec2 right = offsetPx + reachPx * vec2(0.97, 0.26);
  if (inkPart(right) > 0.0) return right;
  vec2 up = offsetPx + reachPx * vec2(-0.71, 0.71);
  if (inkPart(up) > 0.0) return up;
  return offsetPx + reachPx * vec2(-0.26, -0.97);
}

#ifdef INK_READS_LINES
// A hand's line tapers at its ends, and it draws no specks. `inkLine` must have been given the same offset.
float inkTaper(InkLine line, vec2 offsetPx) {
  float run = inkLineRun(line, offsetPx, 6.0 * inkScale + 1.0);
  return line.kind == INK_OUTLINE ? 1.0 : min(run * 1.4, 0.4 + 0.6 * run);
}
#endif

// Lays a straight colour over premultiplied pigment.
vec4 inkLay(vec4 pigment, vec3 color, float amount) {
  return mix(pigment, vec4(color, 1.0), amount);
}

// How opaque the part of this pass's own style is, so many pixels away; 0 where there is none.
float inkOwnCover(vec2 offsetPx) {
#if defined(INK_SHARED) || defined(INK_GLASS)
  float cover = inkColor(offsetPx).a;
#else
  float cover = 1.0;
#endif
  vec4 surface = inkRead(inkSurfaceBuffer, offsetPx);
#ifdef INK_SHARED
  if (inkFinish(inkFinishOf(surface)).look != inkLook) cover = 0.0;
#endif
  return surface.z > 0.0 ? cover : 0.0;
}

// How firm a stroke is here, beyond the outline, when it belongs to the surface so many pixels away. It lifts off, and
// it strays only from surfaces that are broad enough to have been swept.
float inkStray(vec2 slipPx) {
  vec2 furtherPx = slipPx + clamp(1.2 * slipPx, -16.0 * inkScale, 16.0 * inkScale);
  return min(inkPart(furtherPx), 1.0) * (0.55 + 0.35 * min(inkPart(0.55 * slipPx), 1.0));
}

// Ink and washes can only darken, so on dark paper the figure is first laid in with white.
InkPaper inkPrimed(InkPaper paper, vec2 waverPx) {
  float darkness = 1.0 - smoothstep(0.3, 0.6, inkLuma(inkPaperColor));
  if (darkness > 0.0) paper.color += darkness * inkOwnCover(waverPx) * (0.95 - inkPaperColor);
  return paper;
}

// Premultiplied pigment on its paper, as a pass's result. Over a transparent background, a sky, another style or what lies
// behind glass, there is paper only within the outline, which was drawn so far off.
vec4 inkOnPaper(vec4 pigment, InkPaper paper, vec2 waverPx) {
  float backing = 1.0;
#if !defined(INK_SHARED) && !defined(INK_GLASS) && !defined(INK_PAINTED_SKY)
  if (inkBackground.a < 1.0)
#endif
  backing = inkOwnCover(waverPx);
  // Where fog thins the pigment out to show the sky, it must thin the paper as much.
  backing *= max(inkInFog(paper.color, inkFogDepth(waverPx)).a - pigment.a, 0.0);
  vec4 color = pigment + backing * vec4(paper.color, 1.0);
  return vec4(clamp(color.rgb / max(color.a, 1e-6), 0.0, 1.0), color.a);
}

#endif
