const HEADER_BYTES = 1024;

/** Programs that sign their files, by the axis that is up in what they write with their usual settings. */
const WRITERS = {
  step: { y: /solidworks|autodesk inventor|creo parametric|pro\/engineer/i, z: /onshape|freecad|catia|rhino/i },
  stl: { y: /solidworks|zbrush/i, z: /blender|openscad|freecad|rhino|sketchup/i },
  obj: { y: /blender|maya|zbrush|3ds max/i, z: /freecad|openscad/i },
  ply: { y: /zbrush/i, z: /blender|rhino/i },
};

/** Which axis is up in a format that does not say, if its header names the program that wrote it. */
export function upOfWriter(bytes: Uint8Array, format: keyof typeof WRITERS): 'y' | 'z' | undefined {
  const header = String.fromCharCode(...bytes.subarray(0, HEADER_BYTES));
  return (['y', 'z'] as const).find((up) => WRITERS[format][up].test(header));
}
