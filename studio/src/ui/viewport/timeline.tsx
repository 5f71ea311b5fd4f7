import { Pause, Play } from 'lucide-preact';
import type { JSX } from 'preact';
import { editScene } from '../../state/edit.js';
import { isPlaying, pause, play, playheadS, scrubTo, timelineS } from '../../state/picture/playback.js';
import { scene } from '../../state/scene.js';
import { clips } from '../../state/view.js';
import { IconButton } from '../controls/buttons.js';
import { Select } from '../controls/choices.js';
import { Slider } from '../controls/inputs.js';

export function Timeline(): JSX.Element {
  return (
    <div class="timeline">
      <IconButton
        icon={isPlaying.value ? Pause : Play}
        label={isPlaying.value ? 'Pause' : 'Play'}
        onClick={isPlaying.value ? pause : play}
      />
      {clips.value.length > 0 && <ClipChoice />}
      <Scrubber />
    </div>
  );
}

function ClipChoice(): JSX.Element {
  const { clip, timeS, turntable } = scene.value?.animation ?? {};
  const names = clips.value.map(({ name }) => name);
  const index =
    typeof clip === 'string'
      ? names.indexOf(clip)
      : (clip ?? (timeS !== undefined || (isPlaying.value && !turntable) ? 0 : undefined));
  const options = {
    rest: 'Rest pose',
    ...Object.fromEntries(names.map((name, at) => [`clip ${at}`, name || `Clip ${at + 1}`])),
  };
  const choose = (value: string): void => {
    const at = Number(value.slice('clip '.length));
    if (value === 'rest') pause();
    editScene((text, figure) => {
      text.delete([...figure, 'time']);
      if (value === 'rest') text.delete([...figure, 'clip']);
      else text.set([...figure, 'clip'], names[at] && names.indexOf(names[at]) === at ? names[at] : at);
    });
  };
  return (
    <Select label="Clip" options={options} value={index === undefined ? 'rest' : `clip ${index}`} onChange={choose} />
  );
}

function Scrubber(): JSX.Element {
  const timeS = playheadS.value;
  return (
    <>
      <Slider
        label="Time"
        value={timeS}
        min={0}
        max={timelineS.value - 0.01}
        step={0.01}
        onChange={scrubTo}
        onRelease={pause}
      />
      <span class="clock">
        {timeS.toFixed(2)} / {timelineS.value.toFixed(2)} s
      </span>
    </>
  );
}
