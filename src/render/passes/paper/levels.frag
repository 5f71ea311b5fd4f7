// The mean and the standard deviation of an image's brightness, by which its tooth is brought to full range.
uniform sampler2D inkPaperImage;
out vec2 levels;

const int COUNT = 4096;

void main() {
  vec2 sums = vec2(0.0);
  float first = inkLuma(textureLod(inkPaperImage, vec2(0.5), 0.0).rgb);
  for (int at = 0; at < COUNT; at++) {
    float brightness = inkLuma(textureLod(inkPaperImage, fract(float(at) * vec2(0.7548777, 0.5698403)), 0.0).rgb) - first;
    sums += vec2(brightness, brightness * brightness) / float(COUNT);
  }
  levels = vec2(first + sums.x, sqrt(max(sums.y - sums.x * sums.x, 0.0)));
}
