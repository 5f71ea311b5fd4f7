InkLight inkLight() {
  float facing = dot(inkNormal(), inkCameraKey);
  return InkLight(vec3(max(facing, 0.0)), 0.5 + 0.5 * facing, vec3(1.0), inkCameraKey, false, 0.0);
}
