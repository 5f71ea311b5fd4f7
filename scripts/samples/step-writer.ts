import { getOC, type Shape3D, Transformation } from 'replicad';
import { Color } from 'three';

export type Point = [number, number, number];

export interface Solid {
  name: string;
  color: string;
  shape: Shape3D;
}

export interface Assembly {
  name: string;
  members: [Solid | Assembly, Point][];
}

/** A STEP assembly in which each solid is stored once, however often it is used. */
export function stepOf(assembly: Assembly): string {
  const oc = getOC();
  const text = (value: string) => new oc.TCollection_ExtendedString(value, true);
  const document = new oc.TDocStd_Document(text('XmlOcaf'));
  oc.XCAFDoc_ShapeTool.SetAutoNaming(false);
  const shapes = oc.XCAFDoc_DocumentTool.ShapeTool(document.Main());
  const colors = oc.XCAFDoc_DocumentTool.ColorTool(document.Main());
  const labels = new Map<Solid | Assembly, ReturnType<typeof shapes.NewShape>>();

  const labelOf = (item: Solid | Assembly): ReturnType<typeof shapes.NewShape> => {
    const known = labels.get(item);
    if (known) return known;
    const label = shapes.NewShape();
    labels.set(item, label);
    oc.TDataStd_Name.Set(label, text(item.name));
    if ('shape' in item) {
      const { r, g, b } = new Color(item.color);
      shapes.SetShape(label, item.shape.solids[0].wrapped);
      colors.SetColor(label, new oc.Quantity_ColorRGBA(r, g, b, 1), oc.XCAFDoc_ColorType.XCAFDoc_ColorSurf);
      return label;
    }
    for (const [member, at] of item.members) {
      const location = new oc.TopLoc_Location(new Transformation().translate(at).wrapped);
      oc.TDataStd_Name.Set(shapes.AddComponent(label, labelOf(member), location), text(member.name));
    }
    return label;
  };
  labelOf(assembly);
  shapes.UpdateAssemblies();

  const writer = new oc.STEPCAFControl_Writer();
  // Curves in each face's own parameters would double the file, and readers work them out.
  oc.Interface_Static.SetIVal('write.surfacecurve.mode', 0);
  if (!writer.Perform(document, 'sample.step', new oc.Message_ProgressRange())) throw new Error('No STEP was written');
  // A fixed date keeps the file the same from run to run.
  return oc.FS.readFile('sample.step', { encoding: 'utf8' }).replace(/\d{4}-\d\d-\d\dT[\d:]+/, '2026-01-01T00:00:00');
}
