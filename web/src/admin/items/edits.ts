import type { EditableTextFragment, MetadataInput } from "../../api/generated";

export type FieldName = keyof MetadataInput;

/** What the fields of the form hold. */
export type Texts = Record<FieldName, string>;

export interface EditableItem {
  year?: number;
  metadata: EditableTextFragment[] | null;
}

export function textsOf(name: string, { year, metadata }: EditableItem): Texts {
  const whole = metadata?.[0];
  return {
    title: whole?.title ?? name,
    year: year ? String(year) : "",
    // A date field would empty a bare year, which would then pass for a change.
    released: whole?.released?.match(/^\d{4}-\d\d-\d\d/)?.[0] ?? "",
    genres: whole?.genre ?? "",
    description: whole?.description ?? "",
  };
}

function parseField(field: FieldName, text: string) {
  if (text === "") return null;
  if (field === "year") return Number(text);
  if (field !== "genres") return text;
  return text
    .split(",")
    .map((genre) => genre.trim())
    .filter(Boolean);
}

const tidy = (text: string) => text.replaceAll("\r\n", "\n").trim();

/** Only what was changed, so that the other fields go on following files and providers. */
export function changesIn(
  fields: FieldName[],
  before: Texts,
  typed: (field: FieldName) => string,
): MetadataInput {
  const changed = fields.filter((field) => tidy(typed(field)) !== tidy(before[field]));
  return Object.fromEntries(changed.map((field) => [field, parseField(field, tidy(typed(field)))]));
}

export function withoutEdits(fields: FieldName[]): MetadataInput {
  return Object.fromEntries(fields.map((field) => [field, null]));
}
