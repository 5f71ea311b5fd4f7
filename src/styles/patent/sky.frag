// There is no grey and no colour, so the sky is ruled, as an engraver would: the darker, the heavier the lines.
uniform vec4 lineColor;

const float PITCH_PX = 11.0;

void main() {
  vec4 sky = inkSky();
  float darkness = 1.0 - inkLuma(inkHaloed(sky.rgb, inkHalo()));
  // Whole pixels, so that all lines are alike.
  float pitch = max(round(PITCH_PX * inkScale), 4.0);
  float distancePx = abs(mod(inkPixel().y, pitch) - 1.5);
  float widthPx = min(max(darkness - 0.12, 0.0) * 0.6 * pitch, 0.5 * pitch);
  distancePx = min(distancePx, pitch - distancePx);
  float coverage = clamp((0.5 * widthPx - distancePx) * inkSamplesPerPx + 0.5, 0.0, min(widthPx * inkSamplesPerPx, 1.0));
  inkFragColor = vec4(mix(inkPaperColor, lineColor.rgb, coverage * lineColor.a), sky.a);
}
