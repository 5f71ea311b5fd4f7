uniform vec3 inkAmbient;
uniform mat3 inkAmbientByNormal;
// What the ambient light adds to the direction, and the strength from which light gives the full range of tones.
uniform vec3 inkAmbientFlow;
uniform float inkFullStrength;
// The strength of the directional and ambient lights together; huge where there is no directional one.
uniform float inkDaylight;
// Makes a share of daylight of a light's strength.
uniform float inkExposure;
// 1 where a lamp lights the whole scene, and makes no pool.
uniform float inkFlood;

// The share of a lamp's light that a surface gets whichever way it faces, as if from its surroundings.
const float INK_BOUNCE = 0.2;
// A lamp counts for this much, so that its pool falls off as it does in three, and is darker than the lamp itself.
const float INK_LAMP_SHARE = 0.38;

// Tone, tint and direction come from the balance of the lights and not from their sum, so no exposure blows them out.
InkLight inkLight() {
  vec3 normal = inkNormal();
  InkLightSums sums = inkLightSums(normal);
  vec3 baked = inkBakedLight();
  vec3 diffuse = max(sums.diffuse + (inkAmbient + inkAmbientByNormal * normal + baked) * inkBakedOcclusion(), 0.0);

  vec3 arriving = max(sums.arriving + inkAmbient + baked, 0.0) + 1e-12;
  float strength = inkStrength(arriving);
  vec3 flow = (sums.flow + inkAmbientFlow) / strength;
  // Where light comes evenly from all sides, the camera's key light shows the form.
  flow += inkCameraKey * max(0.1 - length(flow), 0.0);
  vec3 direction = normalize(flow + 1e-6 * inkCameraKey);

  float dimness = max(1.0 - strength / inkFullStrength, 0.0);
  float presence = 1.0 - dimness * dimness;
  // Light that reaches the surface, but that lights behind it have cancelled in the flow. With one light there is none.
  // A lamp inside a model, however strong, must not drown the daylight on its outside.
  float direct = inkStrength(sums.diffuse);
  float fill = (direct - max(dot(normal, sums.flow), 0.0)) / min(strength, inkDaylight + direct);
  float tone = presence * mix(0.5 + 0.5 * dot(normal, direction), 1.0, clamp(1.6 * fill, 0.0, 1.0));
  tone = inkWithBakedTone(tone, min(inkStrength(sums.arriving + inkAmbient), 0.7));
  tone *= 0.4 + 0.6 * inkBakedOcclusion();

  // Ambient light tints half as much, and evenly, so that a sky does not muddy a style's own colours.
  vec3 ambientHue = 0.5 * (inkAmbient + inkStrength(inkAmbient));
  vec3 halo = inkHalo();
  vec3 tint = inkTintOf(sums.diffuse + 0.1 * sums.arriving + baked + halo / inkExposure + ambientHue);
#ifdef INK_NIGHT
  vec3 sunlight = inkSunlight(normal);
  vec3 generalTint = mix(inkTintOf(sunlight + 0.1 * inkParallelArriving + ambientHue), tint, inkFlood);

  vec3 lamps = max(mix(sums.diffuse - sunlight, sums.arriving - inkParallelArriving, INK_BOUNCE), 0.0);
  // A pure colour looks brighter than its strength.
  lamps *= 0.7 + 0.3 * max(lamps.r, max(lamps.g, lamps.b)) / (inkStrength(lamps) + 1e-20);
  lamps = (1.0 - inkFlood) * ((INK_LAMP_SHARE * lamps + baked) * inkExposure + halo);
  float level = inkLevelOf(inkGeneralLight + inkStrength(lamps));
  return InkLight(diffuse, tone, tint, direction, true, sums.count, level, lamps, generalTint);
#else
  return InkLight(diffuse, tone, tint, direction, true, sums.count, 1.0, vec3(0.0), tint);
#endif
}
