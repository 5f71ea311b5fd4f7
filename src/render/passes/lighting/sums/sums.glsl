// What point, spot and directional lights add up to at one sample.
struct InkLightSums {
  vec3 diffuse;
  // The light that arrives, whichever way the surface faces.
  vec3 arriving;
  // The directions toward the lights, each as long as its light is strong.
  vec3 flow;
  float count;
};

const InkLightSums INK_NO_LIGHT = InkLightSums(vec3(0.0), vec3(0.0), vec3(0.0), 0.0);

// place  the position, and 1 / radius²
// glow   the colour, and three's decay or -1 for a scene file's fall-off
// cone   a plane through which the direction to the light passes from 0 at a spot's rim to 1 inside its penumbra
void inkAddLight(vec4 place, vec4 glow, vec4 cone, vec3 position, vec3 normal, inout InkLightSums sums) {
  vec3 toLight = place.xyz - position;
  float distanceSquared = dot(toLight, toLight) + 1e-36;
  float nearness = inversesqrt(distanceSquared);
  float outward = distanceSquared * place.w;
  float window = max(1.0 - outward * (glow.w < 0.0 ? 1.0 : outward), 0.0);
#ifdef INK_ANY_LIGHT
  float inside = clamp(dot(toLight, cone.xyz) * nearness + cone.w, 0.0, 1.0);
  float spread = pow(distanceSquared, 0.5 * max(glow.w, 0.0));
  float share = window * window * inside * inside * (3.0 - 2.0 * inside) / max(spread, 0.01);
#else
  float share = window * window / (glow.w > 0.0 ? max(distanceSquared, 0.01) : 1.0);
#endif
  sums.diffuse += glow.rgb * (share * nearness * max(dot(normal, toLight), 0.0));
  sums.arriving += glow.rgb * share;
  sums.flow += toLight * nearness * (share * inkStrength(glow.rgb));
  sums.count += 1.0;
}
