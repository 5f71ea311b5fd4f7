// A tile is a grid of samples. Pixels are those of the whole picture, counted from its bottom left corner.
uniform vec2 inkPictureSize;
uniform vec2 inkTileOriginPx;
uniform ivec2 inkLastTexel;
uniform float inkSamplesPerPx;
// The picture's shorter side over 1200.
uniform float inkScale;
uniform float inkTime;
// Straight alpha. The paper is the background's colour, or the style's where that is transparent.
uniform vec4 inkBackground;
uniform vec3 inkPaperColor;
// View x and y of a sample are sample * xy + zw, times its depth in a perspective view.
uniform vec4 inkRay;
uniform float inkPerspective;
uniform vec2 inkNearFar;
uniform mat4 inkWorldFromView;

#ifdef INK_COARSE
// Each fragment stands for the lower left of its four samples.
#define gl_FragCoord (gl_FragCoord * vec4(2.0, 2.0, 1.0, 1.0) - vec4(0.5, 0.5, 0.0, 0.0))
#endif

vec2 inkPixel() {
  return inkTileOriginPx + gl_FragCoord.xy / inkSamplesPerPx;
}

ivec2 inkClampTexel(ivec2 texel) {
  return clamp(texel, ivec2(0), inkLastTexel);
}

ivec2 inkTexel(vec2 offsetPx) {
  return inkClampTexel(ivec2(gl_FragCoord.xy + offsetPx * inkSamplesPerPx));
}

// An earlier pass's result, so many pixels away.
vec4 inkRead(sampler2D pass, vec2 offsetPx) {
  return texelFetch(pass, inkTexel(offsetPx), 0);
}

// How far rays have spread at this depth. A `mix` would round a small depth away.
float inkSpread(float depth) {
  return depth * inkPerspective + (1.0 - inkPerspective);
}

vec4 inkReadCoarse(sampler2D pass, vec2 offsetPx) {
  return texelFetch(pass, inkTexel(offsetPx) >> 1, 0);
}

// The width in view space of one sample at this depth.
float inkSampleSize(float depth) {
  return inkRay.x * inkSpread(depth);
}

vec3 inkViewPosition(vec2 samplePosition, float depth) {
  return vec3((samplePosition * inkRay.xy + inkRay.zw) * inkSpread(depth), -depth);
}

// Toward the eye, with a z of 1.
vec3 inkEyeRay(vec2 samplePosition) {
  return vec3(-(samplePosition * inkRay.xy + inkRay.zw) * inkPerspective, 1.0);
}

vec3 inkToEye() {
  return normalize(inkEyeRay(gl_FragCoord.xy));
}
