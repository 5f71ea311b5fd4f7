import type { Axis, SectionPlane, SectionSpec } from 'inkwright/figure';
import { ArrowLeftRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { backOf } from '../../state/picture/camera.js';
import { dropPlane, rangeOf, setSection, showPlaneAt } from '../../state/picture/section.js';
import { frame } from '../../state/view.js';
import { Field } from '../controls/field.js';
import { NumberInput, Slider } from '../controls/inputs.js';

const AXES = ['x', 'y', 'z'] as const;

export function SectionFields({ section = { planes: [], except: [] } }: { section?: SectionSpec }): JSX.Element {
  const { planes } = section;
  const cuts = (axis: Axis): boolean => planes.some((plane) => plane.axis === axis);
  const toggle = (axis: Axis): void => {
    // The half that faces the viewer goes, so that the cut is seen.
    const removes = frame.value && backOf(frame.value.pose)[axis] < 0 ? 'lesser' : 'greater';
    setSection({
      ...section,
      planes: cuts(axis) ? planes.filter((plane) => plane.axis !== axis) : [...planes, { axis, removes }],
    });
  };
  return (
    <>
      <Field label="Cut across" hint="Two planes cut out a quarter.">
        <div class="segmented">
          {AXES.map((axis) => (
            <button
              key={axis}
              type="button"
              aria-label={`Cut across ${axis.toUpperCase()}`}
              aria-pressed={cuts(axis)}
              onClick={() => toggle(axis)}
            >
              {axis.toUpperCase()}
            </button>
          ))}
        </div>
      </Field>
      {planes.map((plane, index) => (
        <PlaneField
          key={plane.axis + planes.filter(({ axis }, at) => at < index && axis === plane.axis).length}
          plane={plane}
          onChange={(next) => setSection({ ...section, planes: planes.with(index, next) })}
          onSlide={(at) => showPlaneAt(index, at)}
        />
      ))}
    </>
  );
}

interface PlaneProps {
  plane: SectionPlane;
  onChange(plane: SectionPlane): void;
  onSlide(at: number): void;
}

function PlaneField({ plane, onChange, onSlide }: PlaneProps): JSX.Element {
  const range = rangeOf(plane);
  const at = plane.at ?? range?.at;
  const label = `${plane.axis.toUpperCase()} plane`;
  const flip = (): void => onChange({ ...plane, removes: plane.removes === 'lesser' ? 'greater' : 'lesser' });
  return (
    <div class="plane">
      <Field label={label} onReset={plane.at !== undefined && (() => onChange({ ...plane, at: undefined }))}>
        <NumberInput label={`${label} value`} value={at} onChange={(value) => onChange({ ...plane, at: value })} />
        <button type="button" class="button small" aria-label={`Flip the ${label}`} onClick={flip}>
          <ArrowLeftRight /> Flip
        </button>
      </Field>
      {range && (
        <Slider
          label={label}
          value={range.at}
          min={range.min}
          max={range.max}
          onChange={onSlide}
          onRelease={() => dropPlane()}
        />
      )}
    </div>
  );
}
