import { MathUtils } from 'three';
import { toRgba } from '../colors.js';
import { asMetal } from '../metal.js';
import { brightest, byChannel, type ToningFactory } from '../toning.js';

const { clamp, lerp } = MathUtils;

/** technical.frag, but for its occlusion and a host's shadows. */
export const technicalToning: ToningFactory = (values) => {
  const [coolColor, warmColor] = ['coolColor', 'warmColor'].map((name) => toRgba(values[name], name));
  const [diffuseCool, diffuseWarm, highlight] = [values.diffuseCool, values.diffuseWarm, values.highlight].map(Number);
  return {
    colorAt(own, tone, tint) {
      const color = byChannel((k) => own[k] * 0.9 + 0.26 * (1 - brightest(own)) ** 2 + 0.03);
      const warm = byChannel((k) => (warmColor[k] + diffuseWarm * color[k]) * tint[k]);
      const dimming = Math.min(1, 0.97 / brightest(warm));
      const warmth = clamp((tone - 0.18) / 0.82, 0, 1);
      const matt = byChannel((k) =>
        Math.min(lerp(coolColor[k] + diffuseCool * color[k], warm[k] * dimming, warmth), 1),
      );
      return values.metal ? asMetal(matt, tone) : matt;
    },
    gleam: {
      model: 'blinn',
      exponent: 90,
      on: (color, amount) => byChannel((k) => lerp(color[k], 1, highlight * amount)),
    },
  };
};
