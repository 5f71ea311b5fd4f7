uniform sampler2D inkDiffuseSums;
uniform sampler2D inkFlowSums;
uniform sampler2D inkOtherSums;

InkLightSums inkLightSums(vec3 normal) {
  vec4 diffuse = inkRead(inkDiffuseSums, vec2(0.0));
  vec4 flow = inkRead(inkFlowSums, vec2(0.0));
  vec4 other = inkRead(inkOtherSums, vec2(0.0));
  return InkLightSums(diffuse.rgb, vec3(diffuse.a, flow.a, other.x), flow.xyz, other.y);
}
