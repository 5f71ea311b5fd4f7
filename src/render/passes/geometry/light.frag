uniform vec4 inkEmissive;
uniform sampler2D inkSeenSurfaces;

void main() {
  inkOutColor = inkEmissive;
  inkOutSurface = vec4(0.0);
  vec4 seen = texelFetch(inkSeenSurfaces, ivec2(gl_FragCoord.xy), 0);
  if (seen.z != inkVaryingIdentity.x || abs(seen.y + inkVaryingPosition.z) > 1e-5 * length(inkVaryingPosition)) discard;
}
