import type { ComponentChildren, JSX } from 'preact';
import { mistakes } from '../../state/mistakes.js';
import { loadFailure } from '../../state/scene.js';
import { showPanel } from '../../state/view.js';

/** Over a view: the scene file's first mistake, or else why a model was not read, or else the view's own `failure`. */
export function Faults({ failure, children }: { failure?: string; children?: ComponentChildren }): JSX.Element {
  const [problem] = mistakes.value;
  const text = problem
    ? [problem.line && `Line ${problem.line}`, problem.message].filter(Boolean).join(': ')
    : (loadFailure.value ?? failure);
  return (
    <div class="faults">
      {text && (
        <div class="fault" role="alert">
          <p>{text}</p>
          {problem && (
            <button type="button" class="button small" onClick={() => showPanel('code')}>
              Show
            </button>
          )}
        </div>
      )}
      {children}
    </div>
  );
}
