#ifndef INK_PATCHES
#define INK_PATCHES

uniform usampler2D inkFirstPatches;
uniform usampler2D inkSecondPatches;
uniform mat3 inkSkyFromView;

// A piece of a flat sheet of strokes that lies on the surface and moves with it. Two overlap at their borders.
struct InkPatch {
  // Along the strokes and across them, in units that depend on the part.
  vec2 place;
  // How much each of those grows per pixel, to the right and up.
  vec2 alongSlope;
  vec2 acrossSlope;
  // The two patches' shares add up to 1 on a surface; the first has at least half.
  float share;
};

vec2 inkUnpackSlope(uint bits) {
  return uintBitsToFloat(uvec2(bits & 0xffff0000u, bits << 16)) * inkSamplesPerPx;
}

float inkShareOf(uvec4 bits) {
  return float(int((bits.x & 7u) << 3 | bits.y & 7u)) * (1.0 / 63.0);
}

InkPatch inkUnpackPatch(uvec4 bits, ivec2 texel) {
  vec2 alongSlope = inkUnpackSlope(bits.z);
  // Never quite zero, so that the background has a direction too.
  vec2 acrossSlope = inkUnpackSlope(bits.w) + vec2(0.0, 1e-12);
  vec2 backPx = (gl_FragCoord.xy - 0.5 - vec2(texel)) / inkSamplesPerPx;
  vec2 place = uintBitsToFloat(bits.xy & ~7u) + vec2(dot(alongSlope, backPx), dot(acrossSlope, backPx));
  // A chart is seen mirrored from behind. Turning it over lets a slant lean the same way all round.
  float side = alongSlope.x * acrossSlope.y < alongSlope.y * acrossSlope.x ? -1.0 : 1.0;
  return InkPatch(vec2(place.x * side, place.y), alongSlope * side, acrossSlope, inkShareOf(bits));
}

// The patch that lies so many pixels away, carried on flat to the pass's own sample.
InkPatch inkPatch(vec2 offsetPx) {
  return inkUnpackPatch(texelFetch(inkFirstPatches, inkTexel(offsetPx), 0), inkTexel(offsetPx));
}

InkPatch inkSecondPatch(vec2 offsetPx) {
  return inkUnpackPatch(texelFetch(inkSecondPatches, inkTexel(offsetPx), 0), inkTexel(offsetPx));
}

InkPatch inkPatch() {
  return inkPatch(vec2(0.0));
}

InkPatch inkSecondPatch() {
  return inkSecondPatch(vec2(0.0));
}

// A sheet of strokes on the sky: Mercator's projection of the directions, in turns. Strokes lie level and keep their shape,
// and the sheet meets itself after one whole turn. An orthographic view has one direction, and the sheet lies on the picture.
InkPatch inkSkyPatch() {
  vec2 perPx = vec2(1.0 / inkPictureSize.y, 0.0);
  if (inkPerspective < 0.5) return InkPatch(inkPixel() * perPx.x, perPx, perPx.yx, 1.0);
  vec3 ray = inkSkyFromView * -inkEyeRay(gl_FragCoord.xy);
  mat3x2 slopes = transpose(mat2x3(inkSkyFromView[0] * inkRay.x, inkSkyFromView[1] * inkRay.y) * inkSamplesPerPx);
  float level = max(length(ray.xz), 1e-4);
  float reach = length(ray);
  float turns = 1.0 / 6.28318530718;
  return InkPatch(
    turns * vec2(atan(ray.x, -ray.z), sign(ray.y) * log((reach + abs(ray.y)) / level)),
    slopes * vec3(-ray.z, 0.0, ray.x) * (turns / (level * level)),
    slopes * vec3(-ray.x * ray.y, level * level, -ray.z * ray.y) * (turns / (level * level * reach)),
    1.0
  );
}

#endif
