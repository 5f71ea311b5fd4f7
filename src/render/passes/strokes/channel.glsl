uniform sampler2D inkScribbles;

// The same patch, with its strokes turned anticlockwise.
InkPatch inkTurned(InkPatch sheet, float degrees) {
  // These are within a thousandth. Software GL takes far longer over cos and sin.
  vec2 saw = fract(degrees / 360.0 + vec2(0.25, 0.0)) * 2.0 - 1.0;
  vec2 arch = 4.0 * saw * (abs(saw) - 1.0);
  float cosine = arch.x * (0.775 + 0.225 * abs(arch.x));
  float sine = arch.y * (0.775 + 0.225 * abs(arch.y));
  return InkPatch(
    vec2(cosine * sheet.place.x + sine * sheet.place.y, cosine * sheet.place.y - sine * sheet.place.x),
    cosine * sheet.alongSlope + sine * sheet.acrossSlope,
    cosine * sheet.acrossSlope - sine * sheet.alongSlope,
    sheet.share
  );
}

// The way that the strokes run on the picture.
vec2 inkStrokeDirection(InkPatch sheet) {
  return normalize(vec2(sheet.acrossSlope.y, -sheet.acrossSlope.x));
}

// Two scribbles on top of each other. As the share goes from 0 to 1 the first lifts off and the second comes down.
vec4 inkOverlap(vec4 first, vec4 second, float share) {
  vec2 shares = vec2(1.0 - share, share);
  vec2 weights = shares * (2.1 - 1.1 * shares);
  vec2 under = first.rb * weights.x;
  vec2 over = second.rb * weights.y;
  vec2 pressures = max(under, over) + 0.16 * min(under, over);
  vec2 numbers = mix(first.ga, second.ga, clamp((over - under) * 8.0 + (share - 0.5) * 1.5 + 0.5, 0.0, 1.0));
  return vec4(pressures.x, numbers.x, pressures.y, numbers.y);
}

float inkScribbleLevel(InkPatch sheet, float widthPx) {
  return log2(length(sheet.acrossSlope) * widthPx * INK_STROKES_PER_SHEET);
}

vec4 inkScribbleOctave(InkPatch sheet, float octave, vec2 shift) {
  return textureLod(inkScribbles, sheet.place * intBitsToFloat(127 - int(octave) << 23) + shift + octave * vec2(0.37, 0.59), 0.0);
}

// Two octaves take turns: each grows on the picture as the camera nears, and gives way to one half its size.
const float INK_OCTAVE_OVERLAP = 0.45;

vec4 inkScribbleOn(InkPatch sheet, float widthPx, vec2 shift) {
  float level = inkScribbleLevel(sheet, widthPx);
  float octave = floor(level);
  float share = clamp((level - octave - 0.5) / INK_OCTAVE_OVERLAP + 0.5, 0.0, 1.0);
  return inkOverlap(inkScribbleOctave(sheet, octave, shift), inkScribbleOctave(sheet, octave + 1.0, shift), share);
}

// To-and-fro colouring, in strokes about so wide at any zoom. Red is the pressure of an even coat, and green a random
// number for each of its strokes. Blue is the pressure of a looser coat at a slant, and alpha the tone, from 0 to 1,
// at which each of its strokes should join. Each `shift` gives other strokes.
vec4 inkScribble(InkPatch first, InkPatch second, float widthPx, vec2 shift) {
  return inkOverlap(inkScribbleOn(first, widthPx, shift), inkScribbleOn(second, widthPx, shift), second.share);
}

// The same from one read in place of four. `sheet` comes in as the first patch so many pixels away, and goes out as the one
// that was picked, turned. Where scribbles overlap, a number from 0 to 1 picks among them; if that varies as finely as the
// grain, they mingle as dry pigment does.
vec4 inkSpeckledScribble(inout InkPatch sheet, vec2 offsetPx, float degrees, float widthPx, vec2 shift, float pick) {
  if (pick * 0.6 + 0.2 > sheet.share && sheet.share > 0.0) sheet = inkSecondPatch(offsetPx);
  sheet = inkTurned(sheet, degrees);
  // A float's bits are close enough to its logarithm.
  float sheetPx = widthPx * INK_STROKES_PER_SHEET;
  float level = float(floatBitsToInt(dot(sheet.acrossSlope, sheet.acrossSlope) * sheetPx * sheetPx)) * (0.5 / 8388608.0) - 63.48;
  level += 0.6 * INK_OCTAVE_OVERLAP * (pick - 0.5);
  return inkScribbleOctave(sheet, floor(level + 0.5), shift);
}
