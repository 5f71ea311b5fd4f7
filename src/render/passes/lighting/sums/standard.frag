uniform sampler2D inkSurfaceBuffer;
uniform vec4 inkSource[3];
// Less for each light than for the one before.
uniform float inkTurn;

layout(location = 1) out vec4 inkOutFlow;
layout(location = 2) out vec4 inkOutOther;

void main() {
  InkLightSums sums = INK_NO_LIGHT;
  inkAddLight(inkSource[0], inkSource[1], inkSource[2], inkVaryingPosition, normalize(inkFacingNormal()), sums);
  inkOutColor = vec4(sums.diffuse, sums.arriving.r);
  inkOutFlow = vec4(sums.flow, sums.arriving.g);
  inkOutOther = vec4(sums.arriving.b, sums.count, 0.0, 0.0);

  // A test for equal depth would light a doubled triangle twice. So the depth that was laid down is compared here,
  // and the depth buffer lets each light reach a sample once.
  vec4 seen = texelFetch(inkSurfaceBuffer, ivec2(gl_FragCoord.xy), 0);
  if (seen.z != inkVaryingIdentity.x || abs(seen.y + inkVaryingPosition.z) > 1e-5 * length(inkVaryingPosition)) discard;
  gl_FragDepth = inkTurn;
}
