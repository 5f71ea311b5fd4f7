import { signal, useSignal } from '@preact/signals';
import { type Format, fitToPage, isFilm, isVector, type Scene, styleFor } from 'inkwright/figure';
import { Check, Copy, Download, FileArchive, FileCode, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Product } from '../engine/jobs.js';
import { downloadSceneFile } from '../state/disk/save.js';
import { exportArchive } from '../state/export/archive.js';
import { commandFor, exportPicture, fileNameFor } from '../state/export/export.js';
import { kindOf, PRODUCTS, productFor } from '../state/export/products.js';
import { tasks } from '../state/notices.js';
import { canPlay } from '../state/picture/playback.js';
import { type Drawable, problems } from '../state/scene.js';
import { isExporting } from '../state/view.js';
import { IconButton } from './controls/buttons.js';
import { Segmented } from './controls/choices.js';
import { Field } from './controls/field.js';
import { MessageList } from './messages.js';
import { MotionSettings } from './panels/figure-panel.js';

const product = signal<Product>('png');

const moves = (chosen: Product): boolean => chosen === 'frames' || isFilm(chosen as Format);

function describe(chosen: Product, scene: Scene): string {
  const { width, height } = fitToPage(scene).size;
  if (chosen === 'csv') return 'The number, name and quantity of each part.';
  if (chosen === 'html') return 'One file with the steps in 3D, which works offline and on a phone.';
  if (scene.manual) return moves(chosen) ? 'The build, step by step.' : 'The whole booklet.';
  if (scene.drawing) return 'The sheet, with its views and dimensions.';
  if (chosen === 'dxf') return "Lines on layers, at 1:1 in the model's units when the view is orthographic.";
  if (moves(chosen) && !canPlay.value) return 'Nothing in this scene moves yet. Turn on the turntable.';
  if (moves(chosen) && scene.callouts) return 'Callouts point at one pose. Turn them off for a moving picture.';
  if (moves(chosen) && scene.details?.length) return 'Details point at one pose. Remove them for a moving picture.';
  if (!isVector(chosen as Format)) return `${width} × ${height} pixels.`;
  return styleFor(scene, 'png').shaded
    ? 'Vector lines over its shading. The line style gives lines alone.'
    : 'A pure line drawing.';
}

export function ExportDialog({ shown }: { shown: Drawable }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const copied = useSignal('');
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('.primary')?.focus();
  }, []);
  const kind = kindOf(shown.scene);
  const chosen = productFor(kind, product.value);
  const command = commandFor(shown, chosen);
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(command);
    copied.value = command;
  };
  const onClose = (): void => {
    isExporting.value = false;
  };
  const choose = (value: Product): void => {
    product.value = value;
  };

  return (
    <dialog ref={dialog} class="dialog export" aria-labelledby="export-title" onClose={onClose}>
      <div class="heading">
        <h2 id="export-title">Export the {kind}</h2>
        <IconButton icon={X} label="Close" onClick={() => dialog.current?.close()} />
      </div>
      <section class="group">
        {Object.entries(PRODUCTS[kind]).map(([row, options]) => (
          <Field key={row} label={row}>
            <Segmented label={row} options={options} value={chosen} onChange={choose} />
          </Field>
        ))}
        {moves(chosen) && kind === 'figure' && <MotionSettings scene={shown.scene} />}
        <p class="hint">
          {describe(chosen, shown.scene)}
          {problems.value.length > 0 && ' The scene file has mistakes, so this is its last sound state.'}
        </p>
        <button
          type="button"
          class="button primary large"
          aria-disabled={tasks.value.length > 0}
          onClick={() => tasks.value.length > 0 || exportPicture(shown, chosen)}
        >
          <Download /> <span class="clipped">Download {fileNameFor(shown, chosen)}</span>
        </button>
        <MessageList />
      </section>
      <section class="group">
        <h3>Draw it again later</h3>
        <p class="hint">Keep the scene file with the model. When the model changes, this command redraws the {kind}.</p>
        <div class="command">
          <code>{command}</code>
          <IconButton icon={copied.value === command ? Check : Copy} label="Copy the command" onClick={copy} />
        </div>
        <div class="row">
          <button type="button" class="button" onClick={() => downloadSceneFile(shown.project)}>
            <FileCode /> Scene file
          </button>
          <button type="button" class="button" onClick={() => exportArchive(shown)}>
            <FileArchive /> Zip with all its files
          </button>
        </div>
      </section>
    </dialog>
  );
}
