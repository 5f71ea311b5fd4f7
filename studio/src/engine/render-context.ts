export { RenderContext } from 'inkwright/figure';

export type Paper = OffscreenCanvasRenderingContext2D;

export const blankPaper = (width: number, height: number): Paper =>
  new OffscreenCanvas(width, height).getContext('2d') as Paper;
