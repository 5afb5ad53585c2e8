import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  buildSchema,
  type GraphQLNamedType,
  getNamedType,
  isLeafType,
  isObjectType,
  isRequiredArgument,
  isUnionType,
} from "graphql";
import { CHECKOUT } from "../../support/paths.ts";

const schema = buildSchema(readFileSync(join(CHECKOUT, "web/schema.graphql"), "utf8"));

/** Every plain field of a type, and of each entry if it is a page. */
function selectionOf(type: GraphQLNamedType): string {
  if (isUnionType(type)) return "{ __typename }";
  if (!isObjectType(type)) return "";
  const selected = Object.values(type.getFields()).flatMap((field) => {
    const inner = getNamedType(field.type);
    if (field.args.some(isRequiredArgument)) return [];
    if (field.name === "content") return [`content ${selectionOf(inner)}`];
    return isLeafType(inner) ? [field.name] : [];
  });
  return `{ __typename ${selected.join(" ")} }`;
}

/** A query for each root field. Those that need arguments are left out unless these are given. */
export function rootQueries(given: Record<string, string>): Map<string, string | undefined> {
  const fields = Object.values(schema.getQueryType()?.getFields() ?? {});
  return new Map(
    fields.map(({ name, args, type }) => {
      const needsArguments = args.some((it) => isRequiredArgument(it) || it.name === "id");
      if (needsArguments && !given[name]) return [name, undefined];
      const size = args.some((it) => it.name === "size") ? "size: 50" : "";
      const list = `${given[name] ?? ""} ${size}`.trim();
      return [name, `{ ${name}${list && `(${list})`} ${selectionOf(getNamedType(type))} }`];
    }),
  );
}
