import { useSignal } from '@preact/signals';
import { Box } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { titleOf } from '../../state/opening/examples.js';
import { getPicture } from '../../state/storage/database.js';
import { recentWork } from '../../state/storage/saving.js';
import { distinctionOf, type Work } from '../../state/storage/work.js';

const ORIGINS = { drop: 'Opened here', example: 'Example', disk: 'On disk' };
const UNITS = [
  ['year', 365 * 24 * 60],
  ['month', 30 * 24 * 60],
  ['day', 24 * 60],
  ['hour', 60],
  ['minute', 1],
] as const;

function agoOf(time: number): string {
  const minutes = (Date.now() - time) / 60_000;
  const [unit, length = 1] = UNITS.find(([, unitMinutes]) => minutes >= unitMinutes) ?? [];
  if (!unit) return 'just now';
  return new Intl.RelativeTimeFormat('en', { numeric: 'auto' }).format(-Math.floor(minutes / length), unit);
}

/** A kept project's picture, name and age. One on disk gives its folder, since namesakes are common. */
export function WorkSummary({ work }: { work: Work }): JSX.Element {
  const picture = useSignal('');
  useEffect(() => {
    const address = getPicture(work.id).then(
      (blob) => (blob ? URL.createObjectURL(blob) : ''),
      () => '',
    );
    void address.then((url) => {
      picture.value = url;
    });
    return () => void address.then(URL.revokeObjectURL);
  }, [work.id, picture]);
  const folder = work.home?.split(/[\\/]/).at(-2);
  const distinction = distinctionOf(work, recentWork.value);
  return (
    <>
      <span class="work-picture">{picture.value ? <img src={picture.value} alt="" /> : <Box />}</span>
      <strong class="clipped">{titleOf(work)}</strong>
      <span class="clipped hint">
        {folder ? `In ${folder}` : ORIGINS[work.origin]} · {agoOf(work.changedAt)}
        {distinction && (
          <span class="clipped distinction" title={distinction}>
            {distinction}
          </span>
        )}
      </span>
    </>
  );
}
