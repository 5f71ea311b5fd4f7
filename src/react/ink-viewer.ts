import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type { InkViewerElement } from '../viewer/element/element.js';
import type { InkViewerEventMap, OwnEvent } from '../viewer/element/events.js';

/** React 19 sets a custom element's properties, and listens for its events by their own names: `onpick`, `onload`. */
export type InkViewerProps = DetailedHTMLProps<HTMLAttributes<InkViewerElement>, InkViewerElement> &
  Partial<Pick<InkViewerElement, 'src' | 'alt' | 'background' | 'section' | 'explode' | 'step' | 'selection'>> & {
    'ink-style'?: string;
  } & { [K in OwnEvent as `on${K}`]?: (event: InkViewerEventMap[K]) => void };

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      'ink-viewer': InkViewerProps;
    }
  }
}
