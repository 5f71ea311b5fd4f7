import { unzlibSync } from 'fflate';

const WOFF = { flavor: 4, tableCount: 12, directory: 44, entryBytes: 20 };
const SFNT = { tableCount: 4, directory: 12, entryBytes: 16 };

/** The font inside a WOFF file, which is its tables, each compressed alone. HarfBuzz reads no wrapper. */
export function unwrapWoff(file: Uint8Array): Uint8Array {
  const woff = new DataView(file.buffer, file.byteOffset, file.length);
  const count = woff.getUint16(WOFF.tableCount);
  let end = SFNT.directory + count * SFNT.entryBytes;
  const tables = Array.from({ length: count }, (_, table) => {
    const [tag, from, storedLength, length, checksum] = [0, 4, 8, 12, 16].map((field) =>
      woff.getUint32(WOFF.directory + table * WOFF.entryBytes + field),
    );
    const stored = file.subarray(from, from + storedLength);
    const data = storedLength < length ? unzlibSync(stored) : stored;
    const offset = end;
    end += 4 * Math.ceil(data.length / 4);
    return { entry: [tag, checksum, offset, data.length], data, offset };
  });

  const font = new Uint8Array(end);
  const sfnt = new DataView(font.buffer);
  sfnt.setUint32(0, woff.getUint32(WOFF.flavor));
  sfnt.setUint16(SFNT.tableCount, count);
  for (const [table, { entry, data, offset }] of tables.entries()) {
    for (const [field, value] of entry.entries())
      sfnt.setUint32(SFNT.directory + table * SFNT.entryBytes + 4 * field, value);
    font.set(data, offset);
  }
  return font;
}
