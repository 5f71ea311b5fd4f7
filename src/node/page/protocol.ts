import type { FigureView } from '../../documents/figure/layout/types.js';
import type { Composition } from '../../documents/figure/paint/composition.js';
import type { Format } from '../../export/formats.js';
import type { DeviceDescription, Drawing, PictureSize, Stroke } from '../../index.js';
import type { SentCamera } from '../../stage/send/camera.js';

/**
 * The page posts to `next` with how its last task ended, and the answer is a new task. While it works on a figure it
 * posts to `stage`, `file` and `lines` for what it needs, and to `band`, `bytes` and `progress` with what it has made.
 */
export type Task = FigureTask | { kind: 'device' };

export interface FigureTask {
  kind: 'figure';
  composition: Omit<Composition, 'views'> & { views: (Omit<FigureView, 'camera'> & { camera: SentCamera })[] };
  format: Format;
  tilePx?: number;
}

/** What the first figure is likely to be. It comes in the page's address, before any task can. */
export interface WarmUp {
  style: string;
  size: PictureSize;
}

export interface Outcome {
  value?: unknown;
  error?: { message: string; stack?: string; isExpected: boolean };
}

export interface Device extends DeviceDescription {
  /** The browser's. */
  version: string;
  videoCodecs: string[];
}

/** A stroke with the number of its points in place of them. */
type StrokeHead = Omit<Stroke, 'points' | 'depths'> & { count: number };
type DrawingHead = Omit<Drawing, 'strokes'> & { strokes: StrokeHead[] };

/** The number of points as a double, all points, all depths, and then the rest as JSON. */
export function packDrawings(drawings: Drawing[]): Uint8Array {
  const strokes = drawings.flatMap((drawing) => drawing.strokes);
  const total = strokes.reduce((sum, { depths }) => sum + depths.length, 0);
  const heads: DrawingHead[] = drawings.map((drawing) => ({
    ...drawing,
    strokes: drawing.strokes.map(({ points: _, depths, ...head }) => ({ ...head, count: depths.length })),
  }));
  const json = new TextEncoder().encode(JSON.stringify(heads));
  const bytes = new Uint8Array(8 + total * 20 + json.length);
  new Float64Array(bytes.buffer, 0, 1)[0] = total;
  const sections = sectionsOf(bytes.buffer);
  sections.json.set(json);
  let at = 0;
  for (const { points, depths } of strokes) {
    sections.points.set(points, 2 * at);
    sections.depths.set(depths, at);
    at += depths.length;
  }
  return bytes;
}

export function unpackDrawings(buffer: ArrayBuffer): Drawing[] {
  const { points, depths, json } = sectionsOf(buffer);
  const heads: DrawingHead[] = JSON.parse(new TextDecoder().decode(json));
  let at = 0;
  const fill = ({ count, ...head }: StrokeHead): Stroke => {
    at += count;
    return { ...head, points: points.subarray(2 * (at - count), 2 * at), depths: depths.subarray(at - count, at) };
  };
  return heads.map((drawing) => ({ ...drawing, strokes: drawing.strokes.map(fill) }));
}

function sectionsOf(buffer: ArrayBuffer): { points: Float64Array; depths: Float32Array; json: Uint8Array } {
  const [total] = new Float64Array(buffer, 0, 1);
  return {
    points: new Float64Array(buffer, 8, 2 * total),
    depths: new Float32Array(buffer, 8 + total * 16, total),
    json: new Uint8Array(buffer, 8 + total * 20),
  };
}
