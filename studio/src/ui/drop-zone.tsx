import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { notifyFailure } from '../state/notices.js';
import { droppedFiles, pickedFiles } from '../state/opening/dropped.js';
import { openFiles } from '../state/opening/open.js';

type Files = Record<string, Blob>;

/** Shows the system's picker, and hands on what was picked. */
export function pickFiles(
  options: { multiple?: boolean; webkitdirectory?: boolean; accept?: string },
  use: (files: Files) => unknown = openFiles,
): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
  input.onchange = () => input.files?.length && use(pickedFiles(input.files));
  input.click();
}

/** The whole window takes a drop of files. */
export function DropZone(): JSX.Element | null {
  const isOver = useSignal(false);
  useEffect(() => {
    const controller = new AbortController();
    const onFiles = (
      type: 'dragover' | 'dragleave' | 'drop',
      handle: (event: DragEvent, data: DataTransfer) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        // The editor would paste the file's text.
        event.stopPropagation();
        handle(event, event.dataTransfer);
      };
      addEventListener(type, listener, { signal: controller.signal, capture: true });
    };
    onFiles('dragover', () => {
      isOver.value = true;
    });
    onFiles('dragleave', ({ relatedTarget }) => {
      isOver.value = relatedTarget !== null;
    });
    onFiles('drop', (_, data) => {
      isOver.value = false;
      droppedFiles(data)
        .then(openFiles)
        .catch((error) => notifyFailure('The files were not opened', error));
    });
    return () => controller.abort();
  }, [isOver]);
  return isOver.value ? (
    <div class="drop-veil" aria-hidden="true">
      <p>Drop to open</p>
    </div>
  ) : null;
}
