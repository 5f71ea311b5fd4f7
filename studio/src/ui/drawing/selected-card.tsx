import {
  DIMENSION_SIZES,
  freePlaceOf,
  type MappedDimension,
  type MappedView,
  type Place,
  plane,
  ratioText,
  type SheetMap,
} from 'inkwright/figure';
import { Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { Vector3 } from 'three';
import { sectionThrough } from '../../state/drawing/geometry.js';
import {
  canDelete,
  editSheet,
  idOf,
  isDimension,
  isView,
  labelOf,
  selected,
  selectedIds,
  viewNamed,
} from '../../state/drawing/sheet.js';
import { IconButton } from '../controls/buttons.js';
import { Select, SwitchField } from '../controls/choices.js';
import { Field } from '../controls/field.js';
import { TextInput } from '../controls/inputs.js';
import { deleteAndRefocus } from './keys.js';
import { scaleOptionsAround } from './paper-options.js';

/** What a view that comes back into projection keeps clear of its parent, at least, in millimetres. */
const LEAST_GAP_MM = 20;

export function SelectedCard({ map }: { map: SheetMap }): JSX.Element | null {
  const all = selected.value;
  const [first] = all;
  if (!first) return null;
  const one = all.length === 1 ? first : undefined;
  const placed = all
    .flatMap((thing) => (isView(thing) ? map.dimensions.filter(({ view }) => view === thing.name) : thing))
    .filter(isDimension)
    .filter(({ spec }) => spec.offset !== undefined);
  return (
    <section key={idOf(first)} class="group selected-card">
      <div class="heading">
        <h2 class="clipped">{one ? labelOf(one) : `${all.length} selected`}</h2>
        {all.some(canDelete) && <IconButton icon={Trash2} label="Delete" onClick={deleteAndRefocus} />}
      </div>
      {one && isDimension(one) && typeof one.entry === 'number' && <DimensionFields dimension={one} map={map} />}
      {one && isView(one) && <ViewFields view={one} map={map} />}
      <div class="row">
        {placed.length > 0 && (
          <button type="button" class="button small" onClick={() => editSheet((edit) => edit.release(placed))}>
            {all.some(isView) ? 'Tidy dimensions' : 'Place automatically'}
          </button>
        )}
        {one && isDimension(one) && !one.sketch && <PlaceAnyway dimension={one} />}
        {one && isView(one) && one.cut && <Reverse view={one} map={map} />}
      </div>
    </section>
  );
}

function DimensionFields({ dimension, map }: { dimension: MappedDimension; map: SheetMap }): JSX.Element {
  const set = (keys: Place): void => editSheet((edit) => edit.setDimension(dimension, keys));
  const { tolerance = '', prefix = '', suffix = '' } = dimension.spec;
  // Words stand a space away from the number, and brackets and signs do not.
  const before = (text: string): string =>
    text.replace(/[\p{L}\p{N}×.]$/u, (last) => (/^(Ø|S?R|M)$/.test(text) ? last : `${last} `));
  const after = (text: string): string => text.replace(/^[^)\]°]/, ' $&');
  return (
    <>
      <Field label="Tolerance">
        <TextInput
          label="Tolerance"
          value={tolerance}
          placeholder="0.1, +0.2/-0.1 or H7"
          onChange={(text) => set({ tolerance: text || undefined })}
        />
      </Field>
      <Field label="Prefix">
        <TextInput
          label="Prefix"
          value={prefix.trim()}
          onChange={(text) => set({ prefix: before(text) || undefined })}
        />
      </Field>
      <Field label="Suffix">
        <TextInput
          label="Suffix"
          value={suffix.trim()}
          onChange={(text) => set({ suffix: after(text) || undefined })}
        />
      </Field>
      <Field label="Shown in">
        <Select
          label="Shown in"
          options={Object.fromEntries(map.views.map((view) => [view.name, labelOf(view)]))}
          value={dimension.view}
          onChange={(name) => set({ in: name, side: undefined, offset: undefined, shift: undefined })}
        />
      </Field>
    </>
  );
}

function ViewFields({ view, map }: { view: MappedView; map: SheetMap }): JSX.Element {
  const { name, along, place, kind } = view;
  const parent = viewNamed(view.of);
  const rename = (text: string): string | undefined => {
    if (text === name) return undefined;
    if (text === '' || viewNamed(text)) return 'each view needs a name of its own';
    editSheet((edit) => edit.setView(view, { name: text }));
    selectedIds.value = [idOf({ name: text })];
    return undefined;
  };
  const setScale = (scale: string): void =>
    editSheet((edit) =>
      edit.setView(view, { scale: scale === ratioText(map.scale) && kind !== 'pictorial' ? undefined : scale }),
    );
  const align = (isAligned: boolean): void => {
    if (!along || !parent) return;
    const touching = plane.extentOf(parent.box, along) + plane.extentOf(view.box, plane.reversed(along));
    const gap = Math.round(
      Math.max(LEAST_GAP_MM, plane.dot(plane.minus(view.origin, parent.origin), along) - touching),
    );
    editSheet((edit) => edit.moveView(view, isAligned ? { gap } : freePlaceOf(view)));
  };
  return (
    <>
      <Field label="Name">
        <TextInput label="Name" value={name} onChange={rename} />
      </Field>
      <Field label="Scale">
        <Select
          label="Scale of the view"
          options={scaleOptionsAround(view.scale)}
          value={ratioText(view.scale)}
          onChange={setScale}
        />
      </Field>
      <SwitchField
        label="Hidden lines"
        value={view.hasHiddenLines}
        onChange={(isOn) => editSheet((edit) => edit.setView(view, { hiddenLines: isOn ? 'dashed' : 'none' }))}
      />
      {along && <SwitchField label="In projection" value={place.gap !== undefined} onChange={align} />}
    </>
  );
}

function PlaceAnyway({ dimension }: { dimension: MappedDimension }): JSX.Element {
  const { firstRow } = DIMENSION_SIZES;
  const offset: Place['offset'] = dimension.flat.type === 'note' ? [firstRow, firstRow] : firstRow;
  return (
    <button
      type="button"
      class="button small"
      onClick={() => editSheet((edit) => edit.setDimension(dimension, { offset }))}
    >
      Put it on the sheet
    </button>
  );
}

/** In projection it would cross to the other side of its parent, where there may be no room. So it stays, and is freed. */
function Reverse({ view, map }: { view: MappedView; map: SheetMap }): JSX.Element {
  const back = new Vector3(...view.back);
  const point = new Vector3(...view.centre).projectOnPlane(back).addScaledVector(back, view.cut?.at ?? 0);
  const section = sectionThrough(point, back.negate(), map.numbers);
  const reverse = (): void =>
    editSheet((edit) => {
      edit.moveView(view, freePlaceOf(view));
      edit.setView(view, { section });
    });
  return (
    <button type="button" class="button small" onClick={reverse}>
      Reverse arrows
    </button>
  );
}
