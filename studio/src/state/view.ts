import { computed, signal } from '@preact/signals';
import type { DeviceDescription, Inspection } from 'inkwright';
import type { CameraSpec } from 'inkwright/figure';
import type { Frame, StageInfo } from '../engine/types.js';
import { drawable } from './scene.js';

// What the user sees and does that is no part of the scene file.

export const screen = signal<'loading' | 'start' | 'work'>('loading');
/** From the longest unused to the latest. Each dock shows the latest of its own. */
export const panelOrder = signal(['parts', 'style']);
export const isExporting = signal(false);
export const device = signal<DeviceDescription | undefined>(undefined);
/** What keeps this browser from drawing. */
export const deviceFault = signal<string | undefined>(undefined);

/** The sheet's width in device pixels; 0 while it is not on the screen. */
export const sheetWidthPx = signal(0);
/** The camera during a drag, before it is written to the scene file. */
export const liveCamera = signal<CameraSpec | undefined>(undefined);
/** The seconds since the scene's `time` while playing or scrubbing, before it is written to the scene file. */
export const liveTimeS = signal<number | undefined>(undefined);
export const inspection = signal<Inspection | undefined>(undefined);
/** Indices of the selected parts, rising. Any set of them may be picked. */
export const selection = signal<number[]>([]);
/** The styles whose thumbnails are on the screen. */
export const wantedThumbnails = signal<string[]>([]);

export const frame = signal<Frame | undefined>(undefined);
export const stageInfo = signal<StageInfo | undefined>(undefined);
export const outline = signal<ImageBitmap | undefined>(undefined);
export const thumbnails = signal<Record<string, ImageBitmap>>({});
export const drawFailure = signal<string | undefined>(undefined);
/** How far the picture is on its way from a draft, at 0, to export quality, at 1. */
export const refinement = signal(0);
export const framesPerSecond = signal(0);

export const clips = computed(() => drawable.value?.models.flatMap(({ description }) => description.clips) ?? []);

export function showPanel(name: string): void {
  panelOrder.value = [...panelOrder.value.filter((other) => other !== name), name];
}
