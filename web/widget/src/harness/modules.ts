// Runs what a snippet imports. Each module is compiled once and run afresh for every run, so that
// nothing in it lasts. A package with no side effects is run only as far as it is used.
import { defineOwn, withoutPrototype } from "./objects";
import { expectPromises } from "./promises";
import type { Module } from "./protocol";

// The Function constructor writes two lines ahead of the body.
export const MODULE_LINES_BEFORE = 2;
const NativeFunction = Function;

export type Exports = Record<string | symbol, unknown>;
// A program's modules, by id.
export type Modules = Map<string, Module>;

const compiled = new WeakMap<Module, { run: () => void; isAsync: boolean }>();
let failedToCompile: string | undefined;

// The module whose syntax the engine refused, if that is what ended the last run.
export const uncompilable = () => failedToCompile;

function functionOf(module: Module) {
  if (!compiled.has(module)) {
    const name = encodeURIComponent(module.id).replaceAll("'", "%27");
    failedToCompile = module.id;
    const source = `${module.code}\n//# sourceURL=formulet-module-${name}.js`;
    const run = NativeFunction("exports, require, module", source) as () => void;
    failedToCompile = undefined;
    // Code that is not strict can get hold of its own function.
    Object.freeze(Object.freeze(run).prototype);
    compiled.set(
      module,
      withoutPrototype({ run, isAsync: /\basync\b|\bimport\s*\(/.test(source) }),
    );
  }
  const { run, isAsync } = compiled.get(module) as { run: () => void; isAsync: boolean };
  if (isAsync) expectPromises();
  return run;
}

// Gives the function from a module's id to its exports, for one run.
export function freshInstances(modules: Modules): (id: string) => Exports {
  const instances = new Map<string, { exports: Exports }>();
  failedToCompile = undefined;

  function evaluate(module: Module, instance: { exports: Exports }, stars: Exports[]) {
    const require = (specifier: string) => {
      if (Object.hasOwn(module.requires, specifier)) return load(module.requires[specifier]);
      const known = Object.hasOwn(module.missing, specifier) && module.missing[specifier];
      throw new ReferenceError(
        known || `'${specifier}' was not found ahead of time. Name it in full.`,
      );
    };
    // format/modules/rewriting.py writes the calls of these two.
    defineOwn(require, "star", (exports: Exports) => stars.push(exports));
    defineOwn(require, "lazy", (name: string, make: () => unknown) =>
      defineLazily(instance.exports, name, make),
    );
    Reflect.apply(functionOf(module), instance.exports, [instance.exports, require, instance]);
  }

  function load(id: string): Exports {
    const known = instances.get(id);
    if (known) return known.exports;
    const module = modules.get(id) as Module;
    const instance = { exports: {} };
    const stars: Exports[] = [];
    if (module.lazy) {
      const exports = onFirstUse(instance.exports, stars, () => evaluate(module, instance, stars));
      instances.set(id, { exports });
      return exports;
    }
    instances.set(id, instance);
    let hasRun = false;
    try {
      evaluate(module, instance, stars);
      hasRun = true;
    } finally {
      // Not `catch`: to throw an error again would change the line that the engine gives for it.
      if (!hasRun) instances.delete(id);
    }
    return instance.exports;
  }

  return load;
}

function defineLazily(exports: Exports, name: string, make: () => unknown) {
  const set = (value: unknown) => defineOwn(exports, name, value);
  const get = () => {
    set(make());
    return exports[name];
  };
  Object.defineProperty(
    exports,
    name,
    withoutPrototype({ get, set, enumerable: true, configurable: true }),
  );
}

// `stars` are the modules that it exports everything from, once it has run.
function onFirstUse(own: Exports, stars: Exports[], evaluate: () => void): Exports {
  let hasRun = false;
  const run = () => {
    if (hasRun) return;
    hasRun = true;
    evaluate();
  };
  const holderOf = (key: string | symbol) => {
    run();
    if (Object.hasOwn(own, key)) return own;
    return key === "default" ? undefined : stars.find((star) => key in star);
  };
  const traps = withoutPrototype<ProxyHandler<Exports>>({
    get: (_, key) => key === "__esModule" || holderOf(key)?.[key],
    has: (_, key) => holderOf(key) !== undefined,
    ownKeys() {
      run();
      const starred = stars.flatMap(Object.keys).filter((key) => key !== "default");
      return [...new Set([...Object.keys(own), ...starred])];
    },
    getOwnPropertyDescriptor(_, key) {
      const holder = holderOf(key);
      return holder && { get: () => holder[key], enumerable: true, configurable: true };
    },
  });
  return new Proxy({}, traps);
}
