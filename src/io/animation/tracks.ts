import type { KeyframeTrack } from 'three';

/** Tracks name their object by `uuid`, since authors' names may repeat and may hold any character. */
export function trackTarget(track: KeyframeTrack): { uuid: string; property: string } {
  const dot = track.name.indexOf('.');
  return { uuid: track.name.slice(0, dot), property: track.name.slice(dot + 1) };
}
