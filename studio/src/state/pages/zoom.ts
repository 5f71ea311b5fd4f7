import { computed, signal } from '@preact/signals';

/** CSS pixels to a millimetre, at which a page is about its true size. */
export const TRUE_SIZE = 96 / 25.4;
export const ZOOM_LIMITS = { least: 0.1 * TRUE_SIZE, most: 12 * TRUE_SIZE };

/** In CSS pixels to a millimetre of paper: that at which a whole page is seen, and the user's own. */
export const fittingZoom = signal(TRUE_SIZE);
export const chosenZoom = signal<number | undefined>(undefined);
export const pxPerMm = computed(() => chosenZoom.value ?? fittingZoom.value);
export const isFitted = computed(() => pxPerMm.value <= fittingZoom.value);
