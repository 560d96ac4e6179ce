// Loads folders of .gts files into a fresh registry of the reference engine.
import fs from "node:fs";
import path from "node:path";
import { nodePackage } from "../cache.mjs";
import { reference } from "../reference.mjs";
import { allAttributes } from "./extract.mjs";
import { parseGts } from "./parse.mjs";
import { CORE_MODULE } from "./syntax.mjs";

const { generate } = nodePackage("astring");

/** The parsed files of some packs, in definition order. */
export function readPacks(folders) {
  return folders.flatMap((folder) =>
    fs
      .readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".gts"))
      .sort()
      .map((name) => {
        const file = path.resolve(folder, name);
        return { file, program: parseGts(fs.readFileSync(file, "utf8"), file) };
      }),
  );
}

function attributeCode({ name, args, children, binding }) {
  const named = children ? `{ attributes: [${children.map(attributeCode)}] }` : "null";
  const positionals = args.map((node) => `(${generate(node)})`);
  return `{ name: "${name}", positionals: () => [${positionals}], named: ${named}, binding: ${JSON.stringify(binding)} }`;
}

/**
 * A file as a generator that pauses twice: after binding its handles, and after its constants.
 * Running all files one stage at a time makes import cycles harmless.
 */
function moduleCode({ file, program }) {
  const [handles, imports, constants, defines] = [[], [], [], []];
  for (const node of program.body) {
    if (node.type === "Define") {
      const bound = allAttributes(node.attribute).filter(({ binding }) => binding);
      const tree = `__tree${defines.length}`;
      handles.push(
        `const ${tree} = ${attributeCode(node.attribute)}, [${bound.map(({ exported }) => exported)}] = __bind(${tree});`,
      );
      for (const { binding, exported } of bound)
        if (binding === "public") handles.push(`__exports.${exported} = ${exported};`);
      defines.push(`__define(${tree});`);
    } else if (node.type === "ImportDeclaration") {
      const { value } = node.source;
      const source = JSON.stringify(value === CORE_MODULE ? value : path.resolve(path.dirname(file), value));
      for (const { imported, local } of node.specifiers)
        imports.push([local.name, `__import(${source}, "${imported.name}")`]);
    } else {
      constants.push(generate(node.declaration ?? node));
      for (const { id } of node.declaration?.declarations ?? []) constants.push(`__exports.${id.name} = ${id.name};`);
    }
  }
  const link = imports.map(([name, value]) => `${name} = ${value};`);
  const declared = imports.map(([name]) => `let ${name};`);
  return [
    '"use strict";',
    ...declared,
    ...handles,
    "yield;",
    ...link,
    ...constants,
    "yield;",
    ...link,
    ...defines,
  ].join("\n");
}

export function loadPacks(folders) {
  const Stages = /** @type {GeneratorFunctionConstructor} */ (function* () {}.constructor);
  const files = readPacks(folders);
  const exportsOf = new Map([[CORE_MODULE, reference.dataExports], ...files.map(({ file }) => [file, {}])]);
  const registry = new reference.registry.constructor();
  let stage = 0;
  const importName = (source, name) => {
    if (stage === 2 && !(name in (exportsOf.get(source) ?? {}))) throw new Error(`${source} does not export ${name}`);
    return exportsOf.get(source)?.[name];
  };
  const modules = files.map((parsed) =>
    new Stages("__exports", "__import", "__bind", "__define", moduleCode(parsed))(
      exportsOf.get(parsed.file),
      importName,
      (tree) => reference.bindingsOf(reference.rootAttributes, tree),
      (tree) => reference.define(reference.rootAttributes, tree),
    ),
  );
  reference.subIdCounters.clear();
  const scope = registry.begin();
  try {
    for (; stage < 3; stage++) for (const module of modules) module.next();
  } finally {
    scope.end();
  }
  return registry;
}
