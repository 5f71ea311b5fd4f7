import { computed } from '@preact/signals';
import { manualPaperFor } from 'inkwright/figure';
import { scene } from '../../state/scene.js';
import { hexOf } from '../controls/inputs.js';

/** What drafts and thumbnails lie on, as CSS. */
export const paperColor = computed(() => scene.value && hexOf(manualPaperFor(scene.value).color));
