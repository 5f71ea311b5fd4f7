import { STYLES } from 'inkwright';
import type { Scene } from 'inkwright/figure';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { setSetting, setStyle } from '../../state/edit.js';
import { fileNameOf } from '../../state/files.js';
import { scene, style } from '../../state/scene.js';
import { thumbnails, wantedThumbnails } from '../../state/view.js';
import { Bitmap } from '../controls/bitmap.js';
import { SwitchField } from '../controls/choices.js';
import { Field, Group, wordsOf } from '../controls/field.js';
import { ColorInput, hexOf } from '../controls/inputs.js';
import { ParameterField } from './parameter-field.js';

export function StylePanel(): JSX.Element | null {
  useEffect(() => {
    wantedThumbnails.value = Object.keys(STYLES);
    return () => {
      wantedThumbnails.value = [];
    };
  }, []);
  const [shown, current] = [scene.value, style.value];
  if (!shown || !current) return null;
  const fields = (advanced: boolean): JSX.Element[] =>
    Object.entries(current.parameters)
      .filter(([, declaration]) => Boolean(declaration.advanced) === advanced)
      .map(([name, declaration]) => (
        <ParameterField key={name} name={name} declaration={declaration} given={shown.parameters[name]} />
      ));
  const background = shown.background ?? current.background;

  return (
    <>
      <div class="styles" role="radiogroup" aria-label="Style">
        {Object.entries(STYLES).map(([name, option]) => (
          <label key={name} title={option.description}>
            <input type="radio" name="style" checked={option === current} onChange={() => setStyle(name, option)} />
            <Thumbnail name={name} />
            {wordsOf(name)}
          </label>
        ))}
      </div>
      <Group title={wordsOf(current.name)}>
        <OwnLooks scene={shown} />
        {current.description && <p class="hint">{current.description}</p>}
        {fields(false)}
        <Field label="Background" onReset={Boolean(shown.background) && (() => setSetting('background', undefined))}>
          <ColorInput
            label="Background"
            value={hexOf(background)}
            onChange={(css) => setSetting('background', css, true)}
          />
        </Field>
        <SwitchField
          label="Transparent"
          value={background[3] === 0}
          onChange={(on) => setSetting('background', on ? 'transparent' : undefined)}
        />
      </Group>
      {fields(true).length > 0 && (
        <details class="group">
          <summary>More settings</summary>
          {fields(true)}
        </details>
      )}
    </>
  );
}

/** Says what the chosen style does not reach. */
function OwnLooks({ scene: { models } }: { scene: Scene }): JSX.Element | null {
  const looks = models.flatMap((model) => [{ ...model, pattern: fileNameOf(model.source) }, ...model.parts]);
  const names = new Set(looks.filter((look) => look.material ?? look.style).map(({ pattern }) => pattern));
  if (names.size === 0) return null;
  return (
    <p class="own-looks" role="note">
      The scene file gives {[...names].join(', ')} a material or a style of {names.size > 1 ? 'their' : 'its'} own,
      which overrides this one.
    </p>
  );
}

function Thumbnail({ name }: { name: string }): JSX.Element {
  const image = thumbnails.value[name];
  return (
    <span class="thumbnail" style={image && { background: hexOf(STYLES[name].background) }}>
      <Bitmap image={image} />
    </span>
  );
}
