import type { JSX } from 'preact';
import { editScene } from '../../state/edit.js';
import { removeUnmatched } from '../../state/parts/unmatched.js';
import { problems } from '../../state/scene.js';
import { frame } from '../../state/view.js';

/** Stays for as long as the scene file names a part that the model lacks. */
export function UnmatchedPatterns(): JSX.Element | null {
  const unmatched = frame.value?.unmatched ?? [];
  if (unmatched.length === 0 || problems.value.length > 0) return null;
  const isOne = unmatched.length === 1;
  const remove = (): void => editScene((text, figure) => removeUnmatched(text, figure, unmatched));
  return (
    <div class="fault" role="alert">
      <strong>
        Drawn without {isOne ? 'a rule that matches' : `${unmatched.length} rules that match`} no part. Mend or remove{' '}
        {isOne ? 'it' : 'them'} before you export.
      </strong>
      <p>
        {isOne ? unmatched[0].message : unmatched.map(({ setting, pattern }) => `${setting}: ${pattern}`).join('; ')}
      </p>
      <button type="button" class="button small" onClick={remove}>
        {isOne ? 'Remove the rule' : 'Remove the rules'}
      </button>
    </div>
  );
}
