import { notifyFailure } from '../notices.js';
import { fullPicture } from '../picture/frames.js';
import type { Drawable } from '../scene.js';
import { download } from './download.js';

/** The viewport as it is this moment, at the screen's size. */
export async function saveScreenshot({ scene }: Drawable): Promise<void> {
  try {
    const bitmap = await fullPicture();
    if (!bitmap) return;
    const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
    canvas.getContext('2d')?.drawImage(bitmap, 0, 0);
    download(`${scene.name}-screenshot.png`, await canvas.convertToBlob(), 'image/png');
  } catch (error) {
    notifyFailure('The screenshot was not saved', error);
  }
}
