// Checks every operation under src/ against schema.graphql and writes its TypeScript types.
// The generator's own command line would do the same with several times the dependencies.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { codegen } from "@graphql-codegen/core";
import * as typedDocuments from "@graphql-codegen/typed-document-node";
import * as operationTypes from "@graphql-codegen/typescript-operations";
import { parse } from "graphql";

const filename = "src/api/generated.ts";
const parseFile = (path) => parse(readFileSync(path, "utf8"));

const documents = readdirSync("src", { recursive: true })
  .filter((path) => path.endsWith(".graphql"))
  .map((path) => join("src", path))
  .map((location) => ({ location, document: parseFile(location) }));

const source = await codegen({
  filename,
  schema: parseFile("schema.graphql"),
  documents,
  pluginMap: { operationTypes, typedDocuments },
  plugins: [{ operationTypes: {} }, { typedDocuments: {} }],
  config: { documentMode: "string", useTypeImports: true, scalars: { ID: "string" } },
});
writeFileSync(filename, source);
