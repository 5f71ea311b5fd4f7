import type { Axis, SectionPlane, SectionSpec } from 'inkwright/figure';
import { ArrowLeftRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { backOf } from '../../state/camera.js';
import { rounded, setSetting } from '../../state/edit.js';
import { drawable } from '../../state/scene.js';
import { frame } from '../../state/view.js';
import { Field } from '../controls/field.js';
import { NumberInput, Slider } from '../controls/inputs.js';

const AXES = ['x', 'y', 'z'] as const;

export function setSection({ planes, except }: SectionSpec, isDrag = false): void {
  const written = planes.map(
    ({ axis, at, removes }) => `${removes === 'lesser' ? '-' : ''}${axis}${at === undefined ? '' : `=${at}`}`,
  );
  const brief = written.length > 1 ? written : (written[0] ?? 'none');
  setSetting('section', except.length > 0 && planes.length > 0 ? { planes: written, except } : brief, isDrag);
}

function extentAlong(axis: Axis): [number, number] {
  const boxes = drawable.value?.models.map(({ description }) => description.bounds) ?? [];
  const index = AXES.indexOf(axis);
  return [Math.min(...boxes.map(({ min }) => min[index])), Math.max(...boxes.map(({ max }) => max[index]))];
}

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
      {drawable.value &&
        planes.map((plane, index) => (
          <PlaneField
            key={plane.axis + planes.filter(({ axis }, at) => at < index && axis === plane.axis).length}
            plane={plane}
            onChange={(next, isDrag) => setSection({ ...section, planes: planes.with(index, next) }, isDrag)}
          />
        ))}
    </>
  );
}

function PlaneField({
  plane,
  onChange,
}: {
  plane: SectionPlane;
  onChange(plane: SectionPlane, isDrag?: boolean): void;
}): JSX.Element {
  const [min, max] = extentAlong(plane.axis);
  const at = plane.at ?? rounded((min + max) / 2, max - min, 3);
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
      <Slider
        label={label}
        value={at}
        min={min}
        max={max}
        onChange={(value) => onChange({ ...plane, at: value }, true)}
      />
    </div>
  );
}
