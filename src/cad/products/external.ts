import type { Entity, StepFile } from '../part21/file.js';

const STEP_FILE = /\.(ste?p|stpz|p21)$/i;
/** Others, such as drawings, are attached to a product without being its shape. */
const SHAPE_FILE = /\.(ste?p|stpz|stpx|p21|jt|ige?s|stl|x_[tb]|cat(part|product)|sld(prt|asm)|prt|asm|ipt|iam)$/i;

/**
 * The names of the files in which products are kept, by the id of their definitions, as the CAx Implementor Forum's
 * practice for external references has them.
 */
export function externalFilesOf(file: StepFile): Map<number, string> {
  const assigned = new Map<number, string>();
  for (const assignment of file.all('APPLIED_EXTERNAL_IDENTIFICATION_ASSIGNMENT')) {
    const [name, source] = [assignment.text(0), assignment.entity(2).text(0).trim()];
    // The source is a folder, the file's whole path, or the name of a system.
    const isFolder = /[\\/]/.test(source) && !SHAPE_FILE.test(source);
    const path = SHAPE_FILE.test(name) ? (isFolder ? `${source}/${name}` : name) : source;
    if (SHAPE_FILE.test(path)) for (const { id } of assignment.entities(3)) assigned.set(id, path);
  }
  const names = new Map<number, string>();
  const link = (definition: Entity, document: Entity): void => {
    const candidates = [assigned.get(document.id) ?? '', document.text(0), document.text(1), document.text(2)];
    const name = candidates.map((own) => own.trim()).find((own) => SHAPE_FILE.test(own));
    if (name && !STEP_FILE.test(names.get(definition.id) ?? '')) names.set(definition.id, name);
  };
  for (const reference of file.all('APPLIED_DOCUMENT_REFERENCE', 'CC_DESIGN_SPECIFICATION_REFERENCE')) {
    for (const definition of reference.entities(2)) link(definition, reference.entity(0));
  }
  for (const definition of file.all('PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS')) {
    for (const document of definition.entities(4)) link(definition, document);
  }
  return names;
}
