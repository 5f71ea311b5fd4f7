import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import type { Text } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { fileNameOf } from '../../state/files.js';
import { type Mistake, mistakes } from '../../state/mistakes.js';
import { project } from '../../state/project.js';
import { sideTexts } from '../../state/scene.js';
import { Segmented } from '../controls/choices.js';
import { editorStateFor, followText } from './editor-state.js';
import './editor.css';

const chosenPath = signal('');

function rangeOf({ line = 1, column }: Mistake, doc: Text): { from: number; to: number } {
  const { from: start, to: end, text } = doc.line(Math.min(line, doc.lines));
  if (column === undefined) return { from: end - text.trimStart().length, to: end };
  const from = Math.min(start + column - 1, end);
  return { from, to: from + (/^("[^"]*"|\[[^\]]*\]|[^\s,:}\]]*)/.exec(text.slice(column - 1))?.[0].length ?? 0) };
}

export function CodePanel(): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | undefined>(undefined);
  const { scenePath = '', texts = {} } = project.value ?? {};
  const paths = [scenePath, ...Object.keys(sideTexts.value)];
  const path = paths.includes(chosenPath.value) ? chosenPath.value : scenePath;
  const text = texts[path] ?? sideTexts.value[path] ?? '';
  const listed = mistakes.value;

  useLayoutEffect(() => {
    const view = new EditorView({
      parent: host.current as HTMLElement,
      state: editorStateFor(path, path === scenePath),
    });
    editor.current = view;
    return () => view.destroy();
  }, [path, scenePath]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a signal's value does change between renders
  useLayoutEffect(() => {
    const view = editor.current as EditorView;
    followText(view, text);
    const own = listed.filter(({ file }) => file === path);
    const diagnostics = own.map(
      (mistake): Diagnostic => ({ ...rangeOf(mistake, view.state.doc), severity: 'error', message: mistake.message }),
    );
    // The list of mistakes takes room from the editor, and may cover the line that is being typed.
    view.dispatch(setDiagnostics(view.state, diagnostics), { scrollIntoView: view.hasFocus });
  }, [path, text, listed]);

  const choose = (file: string): void => {
    chosenPath.value = file;
  };
  const reveal = (mistake: Mistake): void => {
    choose(mistake.file ?? scenePath);
    requestAnimationFrame(() => {
      const view = editor.current as EditorView;
      const { from, to } = rangeOf(mistake, view.state.doc);
      view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
      view.focus();
    });
  };

  return (
    <div class="code">
      {paths.length > 1 && (
        <Segmented
          label="File"
          options={Object.fromEntries(paths.map((file) => [file, fileNameOf(file)]))}
          value={path}
          onChange={choose}
        />
      )}
      <div ref={host} class="editor" />
      {listed.length > 0 && (
        <ul class="mistakes" aria-label="Mistakes">
          {listed.slice(0, 50).map((mistake) => (
            <li key={JSON.stringify(mistake)}>
              <button type="button" onClick={() => reveal(mistake)}>
                <b>
                  {[mistake.file !== path && fileNameOf(mistake.file ?? ''), mistake.line && `line ${mistake.line}`]
                    .filter(Boolean)
                    .join(', ')}
                </b>{' '}
                {mistake.message}
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
