/** An array is unpacked when it is asked for. An integer too long for a double, as ids are, is a string. */
export type Value = number | string | Uint8Array | (() => ArrayLike<number>);

/** The binary and the text form of FBX are both a tree of these. */
export class FbxRecord {
  readonly values: Value[] = [];
  readonly children: FbxRecord[] = [];

  constructor(readonly name: string) {}

  child(name: string): FbxRecord | undefined {
    return this.children.find((child) => child.name === name);
  }

  text(name: string): string | undefined {
    return this.child(name)?.values[0]?.toString();
  }

  numbers(name: string): ArrayLike<number> | undefined {
    const child = this.child(name);
    const [first] = child?.values ?? [];
    return typeof first === 'function' ? first() : (child?.child('a') ?? child)?.values.map(Number);
  }
}
