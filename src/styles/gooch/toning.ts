import { MathUtils } from 'three';
import { toRgba } from '../colors.js';
import { asMetal } from '../metal.js';
import { byChannel, type Toning, type ToningFactory } from '../toning.js';

/** gooch.frag, but for a palette. */
export const goochToning: ToningFactory = (values) => {
  const surface = toRgba(values.surfaceColor, 'surfaceColor');
  const [cool, warm] = [
    ['coolColor', 'diffuseCool'],
    ['warmColor', 'diffuseWarm'],
  ].map(([name, share]) =>
    byChannel((k) => Math.min(toRgba(values[name], name)[k] + Number(values[share]) * surface[k], 1)),
  );
  return {
    colorAt(_, tone, tint) {
      const matt = byChannel((k) => MathUtils.lerp(cool[k], warm[k] * tint[k], tone));
      return values.metal ? asMetal(matt, tone) : matt;
    },
    gleam: { model: 'phong', exponent: 32, on: (color, amount) => byChannel((k) => Math.min(color[k] + amount, 1)) },
    ignoresColor: true,
    ignoresLevel: true,
    light: (values.lightPosition as Toning['light']) ?? 'camera',
  };
};
