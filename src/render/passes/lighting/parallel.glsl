// A column for each of up to four directional lights.
uniform mat4 inkParallelDirections;
uniform mat4 inkParallelColors;
uniform vec3 inkParallelArriving;
uniform vec3 inkParallelFlow;
uniform float inkParallelCount;

InkLightSums inkLightSums(vec3 normal) {
  vec3 diffuse = mat4x3(inkParallelColors) * max(normal * mat4x3(inkParallelDirections), 0.0);
  return InkLightSums(diffuse, inkParallelArriving, inkParallelFlow, inkParallelCount);
}
