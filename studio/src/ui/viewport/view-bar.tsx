import { VIEW_NAMES } from 'inkwright/figure';
import { AlignEndHorizontal, Scan, SquareDashedMousePointer } from 'lucide-preact';
import type { JSX } from 'preact';
import { fitModel, setProjection, setView } from '../../state/picture/camera.js';
import { standUpright } from '../../state/picture/upright.js';
import { scene } from '../../state/scene.js';
import { IconButton } from '../controls/buttons.js';
import { Segmented, Select } from '../controls/choices.js';
import { wordsOf } from '../controls/field.js';
import { isMarqueeOn } from './picking.js';

const VIEWS = Object.fromEntries(VIEW_NAMES.map((name) => [name, wordsOf(name)]));
const PROJECTIONS = { orthographic: 'Orthographic', perspective: 'Perspective' };

export function ViewBar(): JSX.Element {
  const camera = scene.value?.camera;
  const named = typeof camera?.view === 'string' && !camera.position ? camera.view : undefined;
  return (
    <div class="view-bar">
      <fieldset disabled={scene.value?.sheet}>
        <div class="roomy">
          <Segmented label="View" options={VIEWS} value={named} onChange={setView} />
        </div>
        <div class="cramped">
          <Select label="View" options={VIEWS} value={named} other="Custom view" onChange={setView} />
        </div>
        <Select label="Projection" options={PROJECTIONS} value={camera?.projection} onChange={setProjection} />
      </fieldset>
      <IconButton
        icon={Scan}
        label="Fit the model in the frame"
        disabled={!(camera?.position ?? camera?.target ?? camera?.height ?? camera?.steady)}
        onClick={() => fitModel()}
      />
      <IconButton icon={AlignEndHorizontal} label="Stand the model upright" onClick={standUpright} />
      <IconButton
        icon={SquareDashedMousePointer}
        label="Pick parts with a box (Ctrl and drag)"
        pressed={isMarqueeOn.value}
        onClick={() => {
          isMarqueeOn.value = !isMarqueeOn.value;
        }}
      />
    </div>
  );
}
