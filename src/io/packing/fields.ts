import { once } from '../../spec/once.js';

/** An object's settings as JSON. Vectors, colours and matrices are lists of numbers. */
export type Fields = Record<string, unknown>;

const defaultsOf = once((Type: new () => object) => new Type());

/** Those of the named settings that differ from a new object's. */
export function changedFields(source: object, Type: new () => object, names: string[]): Fields {
  const plain = (holder: object, name: string): unknown => {
    const value = (holder as Record<string, { toArray?(): number[] } | undefined>)[name];
    return value?.toArray?.() ?? value;
  };
  const fields: Fields = {};
  for (const name of names) {
    const [value, usual] = [plain(source, name), plain(defaultsOf(Type), name)];
    if (value !== usual && JSON.stringify(value) !== JSON.stringify(usual)) fields[name] = value;
  }
  return fields;
}

export function withFields<T extends object>(target: T, fields: Fields): T {
  const holder = target as Record<string, { fromArray?(values: unknown): void } | undefined>;
  for (const [name, value] of Object.entries(fields)) {
    if (holder[name]?.fromArray) holder[name].fromArray(value);
    else (holder as Fields)[name] = value;
  }
  return target;
}

/** The name of the first of these classes that the item belongs to. */
export function typeOf<T extends Record<string, new (...values: never[]) => object>>(
  classes: T,
  item: object,
): keyof T {
  const type = Object.keys(classes).find((name) => item instanceof classes[name]);
  if (!type) throw new TypeError(`A ${item.constructor.name} cannot be packed`);
  return type;
}
