import type { JSX } from 'preact';

/** A start that is shorter than this is not worth cutting. */
const LEAST_SHARED = 8;

/** A name that is cut, if it must be, in the start that it shares with others rather than where it differs. */
export function Name({ text, among }: { text: string; among: readonly string[] }): JSX.Element {
  const shared = among.reduce((most, other) => (other === text ? most : Math.max(most, sharedLength(text, other))), 0);
  // The word in which they differ stays whole.
  const cut = text.slice(0, shared).search(/[\p{L}\p{N}.]{0,8}$/u);
  return (
    <span class="name" title={text}>
      {cut >= LEAST_SHARED && <span class="shared">{text.slice(0, cut)}</span>}
      <span>{cut >= LEAST_SHARED ? text.slice(cut) : text}</span>
    </span>
  );
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
