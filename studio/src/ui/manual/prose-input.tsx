import { useSignal } from '@preact/signals';
import { LIMITS, loadLetterCheck } from 'inkwright/figure';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { readFile } from '../../state/files.js';
import { type Project, project } from '../../state/project.js';
import { scene } from '../../state/scene.js';

/** What is typed goes to the scene file when the keys have rested this long. */
const REST_MS = 350;

interface ProseProps {
  id?: string;
  label: string;
  value: string;
  placeholder?: string;
  /** `isLeft` is false while the user may still be typing. */
  onChange(text: string, isLeft: boolean): void;
}

/**
 * Text that the pages follow as it is typed. A key press does no more than show its letter. One that the font lacks is
 * refused, since no page could be drawn with it.
 */
export function ProseInput({ label, value, onChange, ...rest }: ProseProps): JSX.Element {
  const typed = useSignal<string | undefined>(undefined);
  const refused = useSignal<string[]>([]);
  const lackedIn = useLetterCheck();
  const write = (text: string, isLeft: boolean): void => {
    refused.value = lackedIn(text);
    onChange(refused.value.reduce((rest, letter) => rest.replaceAll(letter, ''), text).trim(), isLeft);
  };
  const timer = useRef(0);
  const leave = useRef(() => {});
  leave.current = () => {
    clearTimeout(timer.current);
    const text = typed.value;
    if (text !== undefined) write(text, true);
    typed.value = undefined;
  };
  useEffect(() => () => leave.current(), []);
  return (
    <>
      <textarea
        aria-invalid={refused.value.length > 0}
        {...rest}
        class="prose"
        aria-label={label}
        rows={2}
        maxLength={LIMITS.textLength}
        value={typed.value ?? value}
        onInput={({ currentTarget: { value: text } }) => {
          typed.value = text;
          clearTimeout(timer.current);
          timer.current = window.setTimeout(() => write(text, false), REST_MS);
        }}
        onBlur={() => leave.current()}
      />
      {refused.value.length > 0 && (
        <p class="fault-note" role="alert">
          The font has no {refused.value.join(' ')}, which is left out.
        </p>
      )}
    </>
  );
}

/** It finds nothing until the font has been read, or if that fails, which the pages then say. */
function useLetterCheck(): (text: string) => string[] {
  const check = useRef<((text: string) => string[]) | undefined>(undefined);
  const font = scene.value?.font;
  useEffect(() => {
    const read = (path: string): Promise<Uint8Array> => readFile(project.peek() as Project, path);
    void loadLetterCheck(font, { read })
      .catch(() => undefined)
      .then((loaded) => {
        check.current = loaded;
      });
  }, [font]);
  return (text) => check.current?.(text) ?? [];
}
