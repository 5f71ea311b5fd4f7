import {
  BoxGeometry,
  DoubleSide,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  OrthographicCamera,
  type SkinnedMesh,
  type Texture,
  Scene as ThreeScene,
  WebGLRenderer,
} from 'three';
import type { Film } from '../../../export/encode/types.js';
import { blankPixels, joinBands, type Pixels, paste, straightenGlPixels } from '../../../export/pixels.js';
import { marksOf } from '../../../export/raster/marks.js';
import { paintMarks } from '../../../export/raster/raster.js';
import { InkRenderer } from '../../../index.js';
import { decodeTextures } from '../../../io/images/decode.js';
import type { Model } from '../../../io/model.js';
import { nextTask } from '../../../lines/steps.js';
import type { Drawing } from '../../../lines/types.js';
import { InkwrightError } from '../../../spec/errors.js';
import type { PictureSize } from '../../../spec/lines.js';
import type { InkOptions } from '../../../spec/part.js';
import type { TaskOptions } from '../../../spec/resolver.js';
import type { Scene } from '../../../spec/scene.js';
import { type Figure, type FigureOptions, prepareFigure, seekFrame } from '../figure.js';
import { pxPerMmOf } from '../layout/paper.js';
import { linesForPixels, share } from '../lines.js';
import { withTextures } from '../textures.js';
import { cutIntoBands, largestTileFor, type Tile } from './tiles.js';

export interface PaintOptions extends TaskOptions {
  /** Leaves out lines and callouts, for the picture under a vector file's strokes. */
  bare?: boolean;
  /** The longest side of the pieces in which the picture is drawn. Smaller ones need less of the GPU's memory. */
  tilePx?: number;
  /** Gives a frame's strokes, as `linesForPixels` does, from somewhere else such as a worker. */
  linesOf?: (frame: number) => Promise<Drawing[]>;
}

const WARM_UP_PX = 32;
/** In a larger picture, the overlap around even a speck is much work. */
const LARGEST_WARMED_UP_PX = 4096;

/** Draws figures to pixels, in a browser, on a GL context of its own. One painter can serve many figures in turn. */
export class Painter {
  readonly webgl = createWebglRenderer();
  private readonly ink = new InkRenderer(this.webgl, { quality: 'final' });
  private readonly textures = new Map<string, Texture>();
  private figure?: Figure;

  /**
   * Draws a speck at the corner of a box, and does not wait for it. The driver then compiles a built-in style's shaders, which in
   * software takes half as long as a picture, while the real model is still being read.
   */
  warmUpShaders(style: string, picture: PictureSize): void {
    if (Math.max(picture.width, picture.height) > LARGEST_WARMED_UP_PX) return;
    const box = new Mesh(new BoxGeometry().deleteAttribute('uv'), new MeshStandardMaterial({ side: DoubleSide }));
    this.webgl.setSize(WARM_UP_PX, WARM_UP_PX, false);
    this.ink.style = style;
    // The picture's size decides the oversampling, and with it the shaders.
    const atCorner = (side: number): number => Math.max(0, Math.round(side / 4 - WARM_UP_PX / 2));
    const offset = { x: atCorner(picture.width), y: atCorner(picture.height) };
    this.ink.render(new ThreeScene().add(box), new OrthographicCamera(-1, 1, 1, -1, -1, 1), { picture, offset });
    this.webgl.getContext().flush();
  }

  /** Prepares a figure with its textures decoded, and lets go of the one before. */
  async prepare(scene: Scene, models: Model[], options: FigureOptions): Promise<Figure> {
    this.release();
    for (const model of models) await decodeTextures(model);
    this.figure = await prepareFigure(await withTextures(scene, options.resolver, this.textures), models, options);
    return this.figure;
  }

  /** One frame, as bands from the top down. */
  async *bands(figure: Figure, frame: number, options: PaintOptions = {}): AsyncGenerator<Pixels> {
    const { bare, tilePx, linesOf = (index) => linesForPixels(figure, index, { signal: options.signal }) } = options;
    const { scene, style, layout } = figure;
    const drawings = bare ? [] : await linesOf(frame);
    Object.assign(this.ink, {
      style,
      parameters: bare ? { ...scene.parameters, lineWidth: 0 } : scene.parameters,
      lighting: scene.lighting,
      showLights: scene.showLights,
      hiddenLines: scene.hiddenLines,
      time: seekFrame(figure, frame),
    });
    const overlay = bare ? [] : marksOf(layout.annotation, pxPerMmOf(layout.picture));
    const bands = cutIntoBands(
      layout.views,
      tilePx ? { width: tilePx, height: tilePx } : largestTileFor(layout.picture),
    );
    for (const [row, { y, height, tiles }] of bands.entries()) {
      let band = tiles.length > 1 ? blankPixels(layout.picture.width, height) : undefined;
      for (const [column, tile] of tiles.entries()) {
        options.signal?.throwIfAborted();
        const paint = (): Pixels => this.paintTile(figure, tile, drawings[tile.view]);
        const piece = bare ? withoutOwnLines(figure.stage.scene, paint) : paint();
        if (band) paste(band, piece, tile.x, 0);
        else band = piece;
        options.onProgress?.((row + (column + 1) / tiles.length) / bands.length);
        await nextTask();
      }
      paintMarks(band as Pixels, y, overlay);
      yield band as Pixels;
    }
  }

  /** Every frame, each drawn when it is asked for. */
  film(figure: Figure, options: PaintOptions = {}): Film {
    const { scene, style, layout, frameCount } = figure;
    const { width, height } = layout.picture;
    const bandsOf = (frame: number): AsyncIterable<Pixels> =>
      this.bands(figure, frame, { ...options, ...share(options, frame / frameCount, (frame + 1) / frameCount) });
    async function* frames(): AsyncGenerator<Pixels> {
      for (let frame = 0; frame < frameCount; frame++) yield await joinBands(bandsOf(frame), height);
    }
    const transparent = (scene.background ?? style.background)[3] < 1;
    return { width, height, fps: scene.animation.fps, frameCount, transparent, frames: frames() };
  }

  dispose(): void {
    this.release();
    this.ink.dispose();
    this.webgl.dispose();
    this.webgl.forceContextLoss();
  }

  private paintTile({ scene, stage, layout }: Figure, tile: Tile, drawing?: Drawing): Pixels {
    const { x, y, width, height, view } = tile;
    const canvas = this.webgl.domElement;
    if (canvas.width !== width || canvas.height !== height) this.webgl.setSize(width, height, false);
    const frame = { picture: layout.picture, offset: { x, y }, drawing, background: scene.background };
    this.ink.render(stage.scene, layout.views[view].camera, frame);

    const gl = this.webgl.getContext();
    const piece = blankPixels(width, height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, piece.data);
    if (!stillDraws(gl as WebGL2RenderingContext) || gl.getError() === gl.OUT_OF_MEMORY) {
      throw new InkwrightError('The graphics driver gave up, most likely for lack of memory. Try a smaller --tile.');
    }
    straightenGlPixels(piece);
    return piece;
  }

  private release(): void {
    for (const texture of this.textures.values()) texture.dispose();
    this.textures.clear();
    this.figure?.stage.scene.traverse((object) => {
      const { geometry, material, skeleton } = object as SkinnedMesh;
      const materials = [material ?? []].flat();
      const maps = materials.flatMap(Object.values).filter((value) => value?.isTexture);
      for (const owned of [geometry, skeleton, ...materials, ...maps]) owned?.dispose();
    });
    this.figure = undefined;
  }
}

/** A part's own `lineWidth` wins over the picture's, so it too is turned off, for as long as `paint` takes. */
function withoutOwnLines(scene: ThreeScene, paint: () => Pixels): Pixels {
  const inks = new Map<Object3D, InkOptions>();
  scene.traverse((object) => {
    if (object.userData.ink?.parameters?.lineWidth) inks.set(object, object.userData.ink);
  });
  for (const [{ userData }, ink] of inks) userData.ink = { ...ink, parameters: { ...ink.parameters, lineWidth: 0 } };
  try {
    return paint();
  } finally {
    for (const [{ userData }, ink] of inks) userData.ink = ink;
  }
}

function createWebglRenderer(): WebGLRenderer {
  const canvas = new OffscreenCanvas(1, 1);
  const attributes = { alpha: true, antialias: false, powerPreference: 'high-performance' } as const;
  const context = canvas.getContext('webgl2', attributes);
  if (!context) throw new InkwrightError('The browser gives no WebGL2. "inkwright doctor" says more.');
  return new WebGLRenderer({ canvas, context, ...attributes });
}

/** A driver that has just died reads back zeros, and says nothing until later. Only a known colour shows it to be alive. */
function stillDraws(gl: WebGL2RenderingContext): boolean {
  const pixel = new Uint8Array(4);
  gl.clearBufferfv(gl.COLOR, 0, [1, 1, 1, 1]);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  return pixel[0] === 255;
}
