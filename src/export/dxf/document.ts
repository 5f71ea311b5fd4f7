/** Group codes and their values, in turn. */
export type Tags = (number | string)[];

export interface DxfLayer {
  name: string;
  /** In hundredths of a millimetre. */
  lineweight: number;
  /** Unset, it is continuous. */
  linetype?: string;
}

/** In drawing units. */
export interface DxfLinetype {
  name: string;
  /** Dashes and gaps in turn. */
  pattern: number[];
}

export interface DxfSetup {
  /** The value of $INSUNITS. */
  units: number;
  extents: { left: number; bottom: number; right: number; top: number };
  layers: DxfLayer[];
  linetypes: DxfLinetype[];
  /** The file name of the font for text. */
  font: string;
}

export const APPLICATION = 'INKWRIGHT';

const BLACK_OR_WHITE = 7;
const IMPERIAL_UNITS = [1, 2];
const SPACES = ['*Model_Space', '*Paper_Space'];

/** The frame of an AutoCAD 2007 file, the first version in UTF-8, with every table and block that AutoCAD insists on. */
export class DxfDocument {
  private lastHandle = 0;
  private readonly entities: string[] = [];
  private readonly spaceHandles = SPACES.map(() => this.handle());

  constructor(private readonly setup: DxfSetup) {}

  /** `common` holds the tags that any entity may have, and `body` those of its type. */
  add(type: string, layer: string, common: string, body: string): void {
    const owner = this.spaceHandles[0];
    this.entities.push(
      `0\n${type}\n5\n${this.handle()}\n330\n${owner}\n100\nAcDbEntity\n8\n${layer}\n${common}${body}`,
    );
  }

  toString(): string {
    const sections = [
      section('CLASSES', ''),
      section('TABLES', this.tables()),
      section('BLOCKS', this.blocks()),
      section('ENTITIES', this.entities.join('')),
      section('OBJECTS', this.objects()),
    ];
    // The header comes last, since it states the first handle that is still free.
    return `${section('HEADER', this.header())}${sections.join('')}0\nEOF\n`;
  }

  private handle(): string {
    return (++this.lastHandle).toString(16).toUpperCase();
  }

  private header(): string {
    const { units, extents } = this.setup;
    return tags(
      [9, '$ACADVER', 1, 'AC1021'],
      [9, '$DWGCODEPAGE', 3, 'ANSI_1252'],
      [9, '$HANDSEED', 5, this.handle()],
      [9, '$INSUNITS', 70, units],
      [9, '$MEASUREMENT', 70, IMPERIAL_UNITS.includes(units) ? 0 : 1],
      [9, '$LTSCALE', 40, 1],
      [9, '$LWDISPLAY', 290, 1],
      [9, '$EXTMIN', 10, extents.left, 20, extents.bottom, 30, 0],
      [9, '$EXTMAX', 10, extents.right, 20, extents.top, 30, 0],
    );
  }

  private tables(): string {
    const { extents, layers, font } = this.setup;
    const [width, height] = [extents.right - extents.left, extents.top - extents.bottom];
    const centre = [12, extents.left + width / 2, 22, extents.bottom + height / 2];
    const linetypes = [
      ...['ByBlock', 'ByLayer', 'Continuous'].map((name) => [2, name, 70, 0, 3, '', 72, 65, 73, 0, 40, 0]),
      ...this.setup.linetypes.map(dashedLinetype),
    ];
    const layerRecords = [{ name: '0', lineweight: -3 }, ...layers].map(({ name, lineweight, linetype }: DxfLayer) => {
      return [2, name, 70, 0, 62, BLACK_OR_WHITE, 6, linetype ?? 'Continuous', 370, lineweight, 390, 0];
    });
    return [
      this.table('VPORT', 'Viewport', [
        [2, '*Active', 70, 0, 10, 0, 20, 0, 11, 1, 21, 1, ...centre, 40, height, 41, width / height],
      ]),
      this.table('LTYPE', 'Linetype', linetypes),
      this.table('LAYER', 'Layer', layerRecords),
      this.table('STYLE', 'TextStyle', [[2, 'Standard', 70, 0, 40, 0, 41, 1, 50, 0, 71, 0, 42, 2.5, 3, font, 4, '']]),
      this.table('VIEW', 'View', []),
      this.table('UCS', 'UCS', []),
      this.table(
        'APPID',
        'RegApp',
        ['ACAD', APPLICATION].map((name) => [2, name, 70, 0]),
      ),
      this.table('DIMSTYLE', 'DimStyle', [[2, 'Standard', 70, 0]]),
      this.table(
        'BLOCK_RECORD',
        'Block',
        SPACES.map((name) => [2, name]),
        this.spaceHandles,
      ),
    ].join('');
  }

  private table(type: string, subclass: string, records: Tags[], handles: string[] = []): string {
    const table = this.handle();
    const isDimStyle = type === 'DIMSTYLE';
    return tags(
      [0, 'TABLE', 2, type, 5, table, 330, 0, 100, 'AcDbSymbolTable', 70, records.length],
      isDimStyle ? [100, 'AcDbDimStyleTable'] : [],
      ...records.flatMap((record, index) => [
        [0, type, isDimStyle ? 105 : 5, handles[index] ?? this.handle(), 330, table],
        [100, 'AcDbSymbolTableRecord', 100, `AcDb${subclass}TableRecord`, ...record],
      ]),
      [0, 'ENDTAB'],
    );
  }

  private blocks(): string {
    return SPACES.map((name, index) => {
      const start = (type: string): Tags => {
        return [0, type, 5, this.handle(), 330, this.spaceHandles[index], 100, 'AcDbEntity', 8, '0'];
      };
      const origin = [10, 0, 20, 0, 30, 0];
      const begin = [100, 'AcDbBlockBegin', 2, name, 70, 0, ...origin, 3, name, 1, ''];
      return tags(start('BLOCK'), begin, start('ENDBLK'), [100, 'AcDbBlockEnd']);
    }).join('');
  }

  private objects(): string {
    const [root, groups] = [this.handle(), this.handle()];
    return tags(
      [0, 'DICTIONARY', 5, root, 330, 0, 100, 'AcDbDictionary', 281, 1, 3, 'ACAD_GROUP', 350, groups],
      [0, 'DICTIONARY', 5, groups, 330, root, 100, 'AcDbDictionary', 281, 1],
    );
  }
}

export function tags(...rows: Tags[]): string {
  return `${rows.flat().join('\n')}\n`;
}

function section(name: string, content: string): string {
  return `0\nSECTION\n2\n${name}\n${content}0\nENDSEC\n`;
}

function dashedLinetype({ name, pattern }: DxfLinetype): Tags {
  const period = pattern.reduce((sum, length) => sum + length);
  const elements = pattern.flatMap((length, at) => [49, at % 2 ? -length : length, 74, 0]);
  return [
    2,
    name,
    70,
    0,
    3,
    pattern.length > 2 ? '__ . __' : '__ __ __',
    72,
    65,
    73,
    pattern.length,
    40,
    period,
    ...elements,
  ];
}
