// A column for each of up to four directional lights.
uniform mat4 inkParallelDirections;
uniform mat4 inkParallelColors;
uniform vec3 inkParallelArriving;
uniform vec3 inkParallelFlow;
uniform float inkParallelCount;

vec3 inkSunlight(vec3 normal) {
  return mat4x3(inkParallelColors) * max(normal * mat4x3(inkParallelDirections), 0.0);
}

#ifdef INK_PARALLEL_ALONE
InkLightSums inkLightSums(vec3 normal) {
  return InkLightSums(inkSunlight(normal), inkParallelArriving, inkParallelFlow, inkParallelCount);
}
#endif
