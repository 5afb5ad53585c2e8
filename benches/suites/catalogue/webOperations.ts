import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse, print, separateOperations } from "graphql";
import { CHECKOUT } from "../../support/paths.ts";
import type { Operation } from "../../support/Server.ts";

const source = join(CHECKOUT, "web/src");
const texts = readdirSync(source, { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".graphql"))
  .map((path) => readFileSync(join(source, path), "utf8"));
const documents = separateOperations(parse(texts.join("\n")));

/** An operation just as the web UI sends it. */
export function webOperation(name: string, variables: Operation["variables"] = {}): Operation {
  const document = documents[name];
  if (!document) throw new Error(`The web UI has no operation ${name}.`);
  return { query: print(document), variables };
}
