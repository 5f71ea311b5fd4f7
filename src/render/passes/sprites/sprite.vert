uniform sampler2D inkSprites;
uniform vec2 inkTileOriginPx;
uniform float inkSamplesPerPx;
uniform ivec2 inkLastTexel;

// The middle and the radius are in samples.
flat out vec4 middleDepthRadius;
flat out vec3 spriteColor;

void main() {
  vec4 sprite = inkTableTexel(inkSprites, 2 * inkQuadIndex());
  middleDepthRadius = vec4((sprite.xy - inkTileOriginPx) * inkSamplesPerPx, sprite.z, sprite.w * inkSamplesPerPx);
  spriteColor = inkTableTexel(inkSprites, 2 * inkQuadIndex() + 1).rgb;
  vec2 corner = middleDepthRadius.xy + (2.0 * inkQuadCorner() - 1.0) * middleDepthRadius.w;
  gl_Position = vec4(2.0 * corner / vec2(inkLastTexel + 1) - 1.0, 0.0, 1.0);
}
