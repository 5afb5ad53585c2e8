import type {
  FilterConditionInput,
  FilterField,
  FilterKind,
  FilterOperator,
  MediaFilterInput,
} from "../api/generated";

export const MAX_DEPTH = 4;
export const MAX_LIMIT = 10_000;
export const emptyFilter: MediaFilterInput = { match: "ALL", conditions: [] };

type ValueType = "text" | "number" | "minutes" | "date" | "boolean";

interface FieldRule {
  label: string;
  type: ValueType;
  /** Absent for a field of every kind. */
  kinds?: FilterKind[];
  alwaysSet?: true;
}

const works: FilterKind[] = ["MOVIE", "SHOW", "EPISODE", "ALBUM", "TRACK"];

export const fieldRules: Record<FilterField, FieldRule> = {
  TITLE: { label: "Title", type: "text" },
  GENRE: { label: "Genre", type: "text" },
  ARTIST_NAME: { label: "Artist", type: "text", kinds: ["ALBUM", "TRACK"], alwaysSet: true },
  ALBUM_NAME: { label: "Album", type: "text", kinds: ["TRACK"] },
  RELEASE_YEAR: { label: "Year", type: "number", kinds: works },
  BIRTH_YEAR: { label: "Year of birth", type: "number", kinds: ["ARTIST"] },
  RATING: { label: "Your rating", type: "number", kinds: works },
  DURATION: { label: "Minutes", type: "minutes", kinds: ["MOVIE", "EPISODE", "TRACK"] },
  PLAY_COUNT: { label: "Plays", type: "number", kinds: ["TRACK"] },
  WATCHED: { label: "Watched", type: "boolean", kinds: ["MOVIE", "EPISODE"], alwaysSet: true },
  DATE_ADDED: { label: "Added", type: "date" },
  LAST_PLAYED_AT: { label: "Last played", type: "date", kinds: ["TRACK"] },
};

export const operatorLabels: Record<FilterOperator, string> = {
  CONTAINS: "contains",
  NOT_CONTAINS: "does not contain",
  EQUALS: "is",
  NOT_EQUALS: "is not",
  GREATER_THAN: "is over",
  LESS_THAN: "is under",
  IN_LAST_DAYS: "in the last days",
  AFTER: "after",
  BEFORE: "before",
  IS_SET: "is set",
  IS_NOT_SET: "is not set",
};

const comparisons: Record<ValueType, [FilterOperator, ...FilterOperator[]]> = {
  text: ["CONTAINS", "NOT_CONTAINS", "EQUALS", "NOT_EQUALS"],
  number: ["EQUALS", "NOT_EQUALS", "GREATER_THAN", "LESS_THAN"],
  minutes: ["LESS_THAN", "GREATER_THAN", "EQUALS", "NOT_EQUALS"],
  date: ["IN_LAST_DAYS", "AFTER", "BEFORE"],
  boolean: ["EQUALS"],
};

export const fieldsOf = (kind: FilterKind) =>
  (Object.keys(fieldRules) as FilterField[]).filter(
    (field) => fieldRules[field].kinds?.includes(kind) ?? true,
  );

export function operatorsOf(field: FilterField): FilterOperator[] {
  const { type, alwaysSet } = fieldRules[field];
  return alwaysSet ? comparisons[type] : [...comparisons[type], "IS_SET", "IS_NOT_SET"];
}

/** What must be typed for a condition, if anything. */
export function valueTypeOf({ field, operator }: FilterConditionInput): ValueType | undefined {
  if (operator === "IS_SET" || operator === "IS_NOT_SET") return undefined;
  return operator === "IN_LAST_DAYS" ? "number" : fieldRules[field].type;
}

export function newCondition(field: FilterField): FilterConditionInput {
  const { type } = fieldRules[field];
  return { field, operator: comparisons[type][0], value: type === "boolean" ? "false" : null };
}

/** Keeps the value for as long as it means the same. */
export function withOperator(condition: FilterConditionInput, operator: FilterOperator) {
  const changed = { ...condition, operator };
  return valueTypeOf(changed) === valueTypeOf(condition) ? changed : { ...changed, value: null };
}

export function countConditions({ conditions, groups }: MediaFilterInput): number {
  return (groups ?? []).reduce(
    (sum, group) => sum + countConditions(group),
    conditions?.length ?? 0,
  );
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

function isCondition(value: unknown): value is FilterConditionInput {
  return (
    isObject(value) &&
    Object.hasOwn(fieldRules, String(value.field)) &&
    Object.hasOwn(operatorLabels, String(value.operator)) &&
    typeof (value.value ?? "") === "string"
  );
}

const isListOf = (list: unknown, check: (entry: unknown) => boolean) =>
  list === undefined || (Array.isArray(list) && list.every(check));

function isFilter(value: unknown): value is MediaFilterInput {
  return (
    isObject(value) &&
    (value.match === "ALL" || value.match === "ANY") &&
    isListOf(value.conditions, isCondition) &&
    isListOf(value.groups, isFilter)
  );
}

/** Reads the filter in an address, where anything may have been typed. */
export function parseFilter(json: string | null): MediaFilterInput | undefined {
  try {
    const value: unknown = JSON.parse(json ?? "");
    return isFilter(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
