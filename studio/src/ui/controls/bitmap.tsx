import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Shows a picture that came from the worker, stretched to the element's size. */
export function Bitmap({ image, class: className }: { image?: ImageBitmap; class?: string }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!canvas.current) return;
    Object.assign(canvas.current, { width: image?.width ?? 1, height: image?.height ?? 1 });
    if (image) canvas.current.getContext('2d')?.drawImage(image, 0, 0);
  }, [image]);
  return <canvas ref={canvas} class={className} />;
}
