import { MathUtils } from 'three';
import { toRgba } from '../colors.js';
import { brightest, byChannel, type ToningFactory } from '../toning.js';

const { degToRad, lerp } = MathUtils;

const SUNLIGHT = [1, 0.97, 0.9];

/** toon.frag. */
export const toonToning: ToningFactory = (values) => {
  const shadeColor = toRgba(values.shadeColor, 'shadeColor');
  const [shade, bright] = [values.shadeAngle, values.brightAngle].map(
    (deg) => 0.5 + 0.5 * Math.cos(degToRad(Number(deg))),
  );
  const hasBright = Number(values.bands) > 2;
  return {
    colorAt(own, tone, tint) {
      const color = byChannel((k) => own[k] + 0.24 * (1 - brightest(own)) ** 3);
      if (tone < shade) {
        return byChannel(
          (k) => color[k] * shadeColor[k] * lerp(1, color[k] / brightest(color), 0.3) * lerp(tint[k], 1, 0.5),
        );
      }
      if (tone < bright || !hasBright) return byChannel((k) => color[k] * 0.96 * tint[k]);
      return byChannel((k) => lerp(Math.min(1.07 * color[k], 1), SUNLIGHT[k], 0.16) * tint[k]);
    },
    steps: hasBright && bright > shade ? [bright, shade] : [shade],
    hasShadow: Boolean(values.shadow),
  };
};
