// Gives a snippet the values that its import statements name.
import type { Import } from "./imports";
import { type Exports, freshInstances, type Modules } from "./modules";
import { isObject, withoutPrototype } from "./objects";

export interface Linked {
  imports: Import[];
  // The module for each specifier.
  entries: Record<string, string>;
  modules: Modules;
}

let fault: { message: string; line: number } | undefined;

// What was wrong with an import statement, if that is what was thrown.
export const importFault = (thrown: unknown) => (thrown === fault ? fault : undefined);

function refuse(line: number, message: string): never {
  fault = Object.freeze(withoutPrototype({ message, line }));
  throw fault;
}

// As Node.js and bundlers do, the default export of CommonJS is all that it exports.
function exportOf(exports: Exports, name: string): unknown {
  if (exports?.__esModule) return name === "*" ? exports : exports[name];
  if (name === "default") return exports;
  return name === "*" ? { ...exports, default: exports } : exports?.[name];
}

// Calls `body` with the value of each name, in the order in which they are written.
export function withImports(
  { imports, entries, modules }: Linked,
  body: (values: unknown[]) => unknown,
) {
  const load = freshInstances(modules);
  const bound = imports.flatMap(({ specifier, line, bindings }) => {
    if (!Object.hasOwn(entries, specifier)) {
      const known = Object.keys(entries).join(", ") || "nothing";
      refuse(line, `'${specifier}' cannot be imported here. This example imports ${known}.`);
    }
    const exports = load(entries[specifier]);
    return bindings.map(({ exported }) => {
      const value = exportOf(exports, exported);
      if (value === undefined && !(isObject(exports) && exported in exports)) {
        refuse(line, `'${specifier}' has no export named '${exported}'.`);
      }
      return { exports, exported, line, value };
    });
  });
  const result = body(bound.map(({ value }) => value));
  // The snippet holds a copy, where a module would have seen the change.
  for (const { exports, exported, line, value } of bound) {
    if (exported === "*" || !exports?.__esModule || Object.is(exports[exported], value)) continue;
    refuse(
      line,
      `'${exported}' changed during the run. Write import * as name, and read name.${exported}.`,
    );
  }
  return result;
}
