import { autocompletion } from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { bracketMatching, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { shader } from '@codemirror/legacy-modes/mode/clike';
import { searchKeymap } from '@codemirror/search';
import { type ChangeSpec, EditorState, Transaction } from '@codemirror/state';
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { fileNameOf } from '../../state/files.js';
import { setText } from '../../state/project.js';
import { completeSceneFile } from './completion.js';

/** The editor has no history of its own: its changes are steps of the project's, like those of the controls. */
export function editorStateFor(path: string, isSceneFile: boolean): EditorState {
  const isYaml = /\.(ya?ml|json)$/i.test(path);
  return EditorState.create({
    extensions: [
      lineNumbers(),
      drawSelection(),
      highlightActiveLine(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      isYaml ? yaml() : StreamLanguage.define(shader),
      isSceneFile ? autocompletion({ override: [completeSceneFile], icons: false }) : [],
      keymap.of([...defaultKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ 'aria-label': `Text of ${fileNameOf(path)}`, tabindex: '0' }),
      EditorView.updateListener.of(({ transactions, startState, state }) => {
        const isTyped = transactions.some((change) => change.docChanged && !change.annotation(Transaction.remote));
        if (isTyped) setText(path, state.doc.toString(), `typing in ${path}`, startState.doc.toString());
      }),
    ],
  });
}

/** Brings in a text that was changed elsewhere. Only the part that differs is replaced, so the cursor stays put. */
export function followText(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  if (old !== text) view.dispatch({ changes: differenceOf(old, text), annotations: Transaction.remote.of(true) });
}

function differenceOf(old: string, text: string): ChangeSpec {
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
}
