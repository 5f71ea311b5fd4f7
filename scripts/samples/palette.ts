import sharp from 'sharp';

/** From the side that is turned from the light to the side that faces it. */
const STOPS = ['#101840', '#101840', '#1b2f6e', '#2f6fa8', '#d9566a', '#fbe9cf'];

/** The ramp of the Gooch palette example. */
export function palettePng(): Promise<Buffer> {
  const stops = STOPS.map((color, at) => `<stop offset="${at / (STOPS.length - 1)}" stop-color="${color}"/>`).join('');
  const ramp = `<svg width="256" height="8"><linearGradient id="g">${stops}</linearGradient><rect width="256" height="8" fill="url(#g)"/></svg>`;
  return sharp(Buffer.from(ramp)).removeAlpha().png().toBuffer();
}
