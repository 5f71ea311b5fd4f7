import { useSignal } from '@preact/signals';
import type { ComponentType, JSX } from 'preact';
import { useEffect } from 'preact/hooks';

/** A tab of a dock. `showPanel` takes its name. */
export interface Panel {
  name: string;
  label: string;
  Content: ComponentType;
}

/** What a mode puts on the workbench. On a narrow screen all its panels share one dock, under the view. */
export interface Workspace {
  /** A `section` of the class `viewport`. */
  View: ComponentType;
  left: Panel[];
  right: Panel[];
}

export const CODE_PANEL: Panel = { name: 'code', label: 'Scene file', Content: LazyCodePanel };

/** The editor is fetched when it is first shown. */
function LazyCodePanel(): JSX.Element | null {
  const loaded = useSignal<ComponentType | undefined>(undefined);
  useEffect(() => {
    void import('./editor/code-panel.js').then(({ CodePanel }) => {
      loaded.value = CodePanel;
    });
  }, [loaded]);
  return loaded.value ? <loaded.value /> : null;
}
