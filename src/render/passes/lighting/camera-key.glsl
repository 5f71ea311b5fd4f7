InkLight inkLight() {
  float facing = dot(inkNormal(), inkCameraKey);
  float tone = inkWithBakedTone(0.5 + 0.5 * facing, 0.0) * (0.4 + 0.6 * inkBakedOcclusion());
  return InkLight(inkBakedLight().g > 0.0 ? inkBakedLight() : vec3(max(facing, 0.0)), tone, vec3(1.0), inkCameraKey, false, 0.0, 1.0, vec3(0.0), vec3(1.0));
}
