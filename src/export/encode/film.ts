import type { FilmFormat } from '../formats.js';
import type { ByteSink, Film } from './types.js';

export async function encodeFilm(format: FilmFormat, film: Film, sink: ByteSink): Promise<void> {
  if (format === 'gif') return (await import('./gif.js')).encodeGif(film, sink);
  return (await import('./video.js')).encodeVideo(format, film, sink);
}
