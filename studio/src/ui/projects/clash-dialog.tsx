import { useSignal } from '@preact/signals';
import type { Side } from 'inkwright/figure';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Question } from '../../state/disk/follow.js';
import { fileNameOf } from '../../state/files.js';

const SIDES = { mine: 'Here', theirs: 'On disk' };

/** The choice starts as the edits made here, which exist nowhere else. Esc decides nothing. */
export function ClashDialog({ asked: { clashes, answer, putOff } }: { asked: Question }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const choices = useSignal<Side[]>(clashes.map(() => 'mine'));
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const names = [...new Set(clashes.map(({ path }) => fileNameOf(path)))];
  const choose = (side: Side, only?: number): void => {
    choices.value = choices.value.map((old, index) => ((only ?? index) === index ? side : old));
  };

  return (
    <dialog
      ref={dialog}
      class="dialog clashes"
      aria-labelledby="clash-title"
      onClose={() => (dialog.current?.returnValue ? answer(choices.value) : putOff())}
    >
      <div class="heading">
        <h2 id="clash-title">{names.join(' and ')} changed on disk</h2>
      </div>
      <p class="hint">
        You also changed {clashes.length > 1 ? 'these' : 'this'} here. Choose which to use; all other changes are kept
        from both.
      </p>
      <div class="clash-list">
        {clashes.map((clash, index) => (
          <fieldset key={clash}>
            <legend>{names.length > 1 ? `${fileNameOf(clash.path)} › ${clash.place}` : clash.place}</legend>
            {(['mine', 'theirs'] as const).map((side) => (
              <label key={side}>
                <input
                  type="radio"
                  name={`clash ${index}`}
                  checked={choices.value[index] === side}
                  onChange={() => choose(side, index)}
                />
                <span class="hint">{SIDES[side]}</span>
                {clash[side] === undefined ? <em>Left out</em> : <code>{clash[side]}</code>}
              </label>
            ))}
          </fieldset>
        ))}
      </div>
      <div class="row">
        {clashes.length > 1 && (
          <>
            <button type="button" class="button" onClick={() => choose('mine')}>
              All from here
            </button>
            <button type="button" class="button" onClick={() => choose('theirs')}>
              All from disk
            </button>
          </>
        )}
        <button type="button" class="button primary" onClick={() => dialog.current?.close('merge')}>
          Merge
        </button>
      </div>
    </dialog>
  );
}
