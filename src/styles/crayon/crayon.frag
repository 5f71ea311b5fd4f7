uniform sampler2D crayons;
uniform float lineWidth;
uniform float pressure;
uniform float shading;
uniform float strokeSize;
uniform float strokeAngle;
uniform float wobble;
uniform int seed;
uniform float boil;

const float STROKE_PX = 13.0;
const float STRAY_PX = 17.0;
// A dark shape up to twice this wide is traced whole.
const float DETAIL_PX = 8.0;

// A default line is drawn with that darker crayon, except where fog has made it paler than any shade.
vec3 crayonOf(InkLine line) {
  float paleness = clamp((max(line.color.r, max(line.color.g, line.color.b)) - INK_LINE_SHADE) * 5.0, 0.0, 1.0);
  vec3 darker = darkerCrayon(0.82 * crayonFor(min(line.color.rgb / INK_LINE_SHADE, 1.0)));
  return mix(inkShadeAtNight(darker), line.color.rgb, line.isShade ? paleness : 1.0);
}

// How much lighter the same surface's own colour is at `otherPx`. Beside a decal, the clear layer counts as light.
float lighterAt(vec2 otherPx, vec2 herePx) {
  vec4 change = inkColor(otherPx) - inkColor(herePx);
#ifdef INK_GLASS
  if (change.a != 0.0) return -change.a;
#endif
  return inkRead(inkSurfaceBuffer, otherPx).z == inkRead(inkSurfaceBuffer, herePx).z ? inkLuma(change.rgb) : 0.0;
}

void main() {
  vec4 phases = inkRandoms(inkDrawingNumber(seed, boil));
  vec4 drift = inkDrift(210.0, phases);
  vec2 tremor = inkTremor(64.0, drift).zw;
  float unit = inkScale * wobble;
  vec2 waver = (3.6 * drift.xy + 0.8 * tremor.yx) * unit;
  InkLine line = inkLine(waver);

  float strayUnit = min(unit, inkScale);
  vec2 astray = 6.0 * drift.zw * strayUnit;
#if defined(INK_GLASS) && defined(INK_MAPS)
  // A decal is too fine to be coloured beside its own piece of paper.
  astray = waver;
#endif
  vec2 source = inkTowardSurface(astray, STRAY_PX * strayUnit);
  float widthPx = STROKE_PX * strokeSize * inkScale;
  // One patch carries both strokes and grain. Under a line it is the owner's, so that the line's grain moves with it.
  vec2 carrier = waver + inkTowardOwner(line, 0.0, source - waver);
  InkPatch sheet = inkPatch(carrier);
  InkPaper paper = inkPaper(sheet);
#ifdef INK_INTERACTIVE
  vec4 strokes = inkSpeckledScribble(sheet, carrier, strokeAngle, widthPx, phases.xy, fract(2.0 * paper.tooth));
#else
  sheet = inkTurned(sheet, strokeAngle);
  vec4 strokes = inkScribble(sheet, inkTurned(inkSecondPatch(carrier), strokeAngle), widthPx, phases.xy);
#endif

  // Each stroke turns a little early or late, and lies a little to one side.
  float slack = clamp(strokes.g * 3.6 - 1.8, -1.0, 1.0);
  float slipPx = slack * (source == astray ? 10.0 : STRAY_PX) + 3.5 * (paper.tooth - 0.5);
  vec2 along = inkStrokeDirection(sheet);
  vec2 slip = astray + (along + 0.75 * vec2(-along.y, along.x)) * slipPx * strayUnit;
#ifdef INK_MAPS
  // Lettering and the like in an image are traced: a stroke does not carry them off, and bears down on the darker side.
  if (abs(lighterAt(slip, astray)) > 0.15) slip = astray;
  vec2 aside = DETAIL_PX * inkScale * vec2(0.8, 0.6);
  float contrast = max(lighterAt(astray + aside, astray), lighterAt(astray - aside, astray));
  strokes.r = max(strokes.r, 0.8 * smoothstep(0.15, 0.4, contrast));
#endif
  vec4 seen = inkReadCoarse(crayons, slip);
  float reached = min(seen.a, 1.0);
#if defined(INK_SHARED) || defined(INK_GLASS)
  reached *= inkOwnCover(slip);
#endif
  if (source != astray) reached *= sheet.share > 0.0 ? inkStray(slip) : 0.0;
  float depth = inkFogDepth(seen.a > 0.0 ? slip : vec2(0.0));

  float shade = seen.a - 1.0;
  vec3 color = seen.rgb;
  float force = (0.4 + pressure) * (0.66 + 1.05 * min(shade, 0.36)) * (0.07 + 1.2 * strokes.r);
  // Black is pressed hardest, or it would pass for grey.
  force += 0.22 * max(1.3 - 0.9 * (color.r + color.g + color.b), 0.0);
  vec4 wax = inkInFog(color, depth);
  vec4 pigment = vec4(0.0);
#ifdef INK_NIGHT
  // Unlike the strokes, the night's ground reaches the outline.
  float gloom = inkNight * (1.8 - 1.15 * max(color.r, max(color.g, color.b)));
  if (inkNight > 0.0) gloom *= max(reached, inkOwnCover(vec2(0.0)));
  vec3 ground = seen.a > 0.0 ? wax.rgb : vec3(0.13, 0.17, 0.36);
  pigment = rubbedGround(paper, ground, gloom) * wax.a;
#endif
  pigment = rubbedOn(pigment, paper, wax.rgb, force * reached, wax.a);
  float joined = clamp((shading * 5.0 * (shade - 0.19) - strokes.a) * 3.0 + 0.3, 0.0, 1.0);
  force = strokes.b * joined * min(shading * 4.0, 1.0) * (0.5 + 1.1 * shade);
  pigment = rubbedOn(pigment, paper, inkInFog(darkerCrayon(color), depth).rgb, force * reached, 0.85 * wax.a);

  float swell = (line.kind == INK_OUTLINE ? 1.15 : 1.35) + 0.2 * drift.z + 0.1 * tremor.x;
  float across = line.distancePx / (line.halfWidthPx * swell + 0.5 / inkSamplesPerPx);
  force = (line.kind <= INK_SILHOUETTE ? 0.72 : 0.64) + 0.4 * pressure + 0.17 * drift.w + 0.17 * tremor.y;
  // A contour that has thinned out is drawn with a sharp point. A blunt one would leave only specks of it.
  float sharpness = line.kind <= INK_SILHOUETTE ? clamp(2.0 - 6.0 * line.halfWidthPx / (lineWidth + 1e-6), 0.0, 1.0) : 0.0;
  force *= (1.0 + 0.5 * sharpness) * clamp(1.35 * (1.0 - across * across), 0.0, 1.0);
#ifndef INK_INTERACTIVE
  force *= inkTaper(line, waver);
#endif
  pigment = rubbedOn(pigment, paper, crayonOf(line), force, line.color.a);
  inkFragColor = inkOnPaper(pigment, paper, waver);
}
