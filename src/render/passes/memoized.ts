/** The same function, run once for each object that `keyOf` picks from its arguments: a frame, a layer or a tile. */
export function memoized<Given extends unknown[], Value>(
  make: (...given: Given) => Value,
  keyOf: (...given: Given) => object,
): (...given: Given) => Value {
  const made = new WeakMap<object, Value>();
  return (...given) => {
    const key = keyOf(...given);
    if (!made.has(key)) made.set(key, make(...given));
    return made.get(key) as Value;
  };
}
