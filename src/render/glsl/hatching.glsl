// Single strokes of a pen or pencil, for a pass that reads `strokes`.
#ifndef INK_HATCHING
#define INK_HATCHING

struct InkNib {
  // Between strokes at full density.
  float spacingPx;
  float widthPx;
  float lengthPx;
  // How far strokes stray from their lanes, as a share of the spacing: up to about a half.
  float looseness;
};

struct InkStroke {
  float coverage;
  // About 1 in the middle of a firm stroke, and less toward its ends.
  float pressure;
  // From -1 to 1, the same all along the stroke's lane.
  float number;
  vec2 direction;
};

// How dark to make a surface, from 0 to 1, given its colour and 1 plus its shade. `shading` and
// `localTone` are usually a half. In coloured strokes, a strong colour needs as many as a dark one.
float inkDarkness(vec4 study, float shading, float localTone, float colorful) {
  float own = clamp(1.0 - inkLuma(study.rgb) / 0.88, 0.0, 1.0);
  float shade = clamp(study.a - 1.04, 0.0, 1.0);
  // White stays lighter than its neighbours even in the shade, and black leaves room for lines.
  shade = min(2.0 * shading * shade * (1.08 - 0.05 * shade) * min(0.62 + 4.5 * own, 1.0), 1.0);
  own = min(2.0 * localTone * min(own * own * (0.25 + 1.15 * own), 0.75), 1.0);
  own = max(own, 0.5 * colorful * (max(study.r, max(study.g, study.b)) - min(study.r, min(study.g, study.b))));
  return study.a < 1.0 ? 0.0 : 1.0 - (1.0 - shade) * (1.0 - own);
}

InkStroke inkStronger(InkStroke one, InkStroke other) {
  float coverage = one.coverage + other.coverage - one.coverage * other.coverage;
  float share = other.coverage / max(one.coverage + other.coverage, 1e-6);
  return InkStroke(
    coverage,
    mix(one.pressure, other.pressure, share),
    share > 0.5 ? other.number : one.number,
    share > 0.5 ? other.direction : one.direction
  );
}

// The strokes in the lane at this value of the coordinate across. `density` and `joined` say how many lanes are in use.
InkStroke inkLane(InkPatch sheet, InkNib nib, float lane, float density, float joined, uint salt) {
  uint hash = inkHash(floatBitsToUint(lane) + salt);
  vec4 own = inkRandoms(hash);
  vec2 direction = inkStrokeDirection(sheet);

  // Strokes stretch as the camera nears. Before they are cut anew at half the length, the lane runs smooth for a while.
  float level = log2(abs(dot(sheet.alongSlope, direction)) * nib.lengthPx + 1e-12) + own.x;
  float octave = floor(level);
  float character = min(5.0 * min(level - octave, 1.0 - level + octave), 1.0);
  float along = sheet.place.x * exp2(-octave) + own.y;
  vec4 random = inkRandoms(inkHash(hash + uint(int(floor(along))) * 0x9e3779b1u + uint(int(octave))));
  float t = fract(along);
  float fromEnds = min((t - 0.02 * random.x) * 30.0, (1.0 - t - 0.02 * random.y) * 8.0);
  float pressure = mix(1.0, sqrt(clamp(fromEnds, 0.0, 1.0)) * (0.82 + 0.5 * random.x - 0.25 * t), character);
  float stray = (random.z - 0.5) * (2.0 * t - 1.0) * 1.4 + (random.w - 0.5) * 4.0 * t * (1.0 - t);
  stray += 0.14 * dot(inkWaves(t * vec4(1.7, 3.1, 0.0, 0.0) + random).xy, vec2(1.0, 0.6));
  float offsetPx = nib.looseness * nib.spacingPx * (character * stray + 0.8 * (own.y - 0.5));

  // Lanes drop out one by one, each tapering off: toward the light, at a patch's border and as the camera recedes.
  float present = clamp((joined * 1.6 - own.z) / 0.6, 0.0, 1.0);
  present *= clamp((density - 0.03 - 0.2 * mix(own.w, 0.25 * own.w + 0.75 * fract(3.0 * random.w + random.z), character)) * 16.0, 0.0, 1.0);
  present *= clamp((sheet.share - 0.1 - 0.55 * fract(own.w + own.z * 7.0)) * 4.0, 0.0, 1.0);
  pressure *= sqrt(present);
  float distancePx = abs((sheet.place.y - lane) / length(sheet.acrossSlope) - offsetPx);
  float coverage = inkCoverage(distancePx * inkSamplesPerPx, 0.5 * nib.widthPx * pressure * inkSamplesPerPx);
  return InkStroke(coverage, pressure, fract(own.x + own.w * 5.0) * 2.0 - 1.0, direction);
}

// Parallel strokes, from none at a density of 0 to the nib's spacing at 1. Lanes lie at whole multiples of a power of
// two, so those of a lighter tone or a more distant view stay in place, and new ones come in between them.
InkStroke inkHatch(InkPatch sheet, InkNib nib, float density, uint salt) {
  sheet.place.y += float(int(salt & 1023u)) * (1.0 / 1024.0);
  float level = log2(length(sheet.acrossSlope) * nib.spacingPx / clamp(density, 0.35, 1.0));
  float spacing = exp2(floor(level));
  float pair = sheet.place.y / (2.0 * spacing);
  InkStroke even = inkLane(sheet, nib, float(2 * int(floor(pair + 0.5))) * spacing, density, 1.0, salt);
  InkStroke odd = inkLane(sheet, nib, float(2 * int(floor(pair)) + 1) * spacing, density, exp2(1.0 - fract(level)) - 1.0, salt);
  return inkStronger(even, odd);
}

// The same over both patches, turned by so many degrees.
InkStroke inkHatch(InkPatch first, InkPatch second, float degrees, InkNib nib, float density, uint salt) {
  return inkStronger(
    inkHatch(inkTurned(first, degrees), nib, density, salt),
    inkHatch(inkTurned(second, degrees), nib, density, salt)
  );
}

#endif
