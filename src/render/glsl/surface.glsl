// The G-buffer's channels. With no argument, each reads the pass's own sample.
uniform sampler2D inkColorBuffer;
uniform sampler2D inkSurfaceBuffer;

vec4 inkOwnSurface;

void inkLoadSurface() {
  inkOwnSurface = texelFetch(inkSurfaceBuffer, ivec2(gl_FragCoord.xy), 0);
}

vec4 inkSurfaceAt(ivec2 texel) {
  return texelFetch(inkSurfaceBuffer, inkClampTexel(texel), 0);
}

// The base colour in sRGB. Alpha is 0 on the background and less than 1 on glass.
vec4 inkColor() {
  return texelFetch(inkColorBuffer, ivec2(gl_FragCoord.xy), 0);
}

vec4 inkColor(vec2 offsetPx) {
  return inkRead(inkColorBuffer, offsetPx);
}

vec3 inkNormal() {
  return inkNormalOf(inkOwnSurface);
}

vec3 inkNormal(vec2 offsetPx) {
  return inkNormalOf(inkRead(inkSurfaceBuffer, offsetPx));
}

float inkDepth() {
  return inkOwnSurface.y;
}

float inkDepth(vec2 offsetPx) {
  return inkRead(inkSurfaceBuffer, offsetPx).y;
}

vec3 inkPosition() {
  return inkViewPosition(gl_FragCoord.xy, inkOwnSurface.y);
}

vec3 inkPosition(vec2 offsetPx) {
  return inkViewPosition(vec2(inkTexel(offsetPx)) + 0.5, inkDepth(offsetPx));
}

vec3 inkWorldPosition() {
  return (inkWorldFromView * vec4(inkPosition(), 1.0)).xyz;
}

vec3 inkWorldPosition(vec2 offsetPx) {
  return (inkWorldFromView * vec4(inkPosition(offsetPx), 1.0)).xyz;
}

vec3 inkWorldNormal() {
  return mat3(inkWorldFromView) * inkNormal();
}

vec3 inkWorldNormal(vec2 offsetPx) {
  return mat3(inkWorldFromView) * inkNormal(offsetPx);
}

float inkPart() {
  return inkPartOf(inkOwnSurface);
}

float inkPart(vec2 offsetPx) {
  return inkPartOf(inkRead(inkSurfaceBuffer, offsetPx));
}

// How much the depth grows per sample, across and up, on the plane that the normal predicts.
vec2 inkDepthSlope(vec2 samplePosition, vec3 normal, float depth) {
  return normal.xy * inkSampleSize(depth) / max(dot(normal, inkEyeRay(samplePosition)), 1e-4);
}
