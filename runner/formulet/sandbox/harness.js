// Built from web/widget/src/harness. Do not edit.
(() => {
"use strict";
"use strict";
var harness = (() => {
  var __defProp = Object.defineProperty;
  var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
  var __getOwnPropNames = Object.getOwnPropertyNames;
  var __hasOwnProp = Object.prototype.hasOwnProperty;
  var __export = (target, all) => {
    for (var name in all)
      __defProp(target, name, { get: all[name], enumerable: true });
  };
  var __copyProps = (to, from, except, desc) => {
    if (from && typeof from === "object" || typeof from === "function") {
      for (let key of __getOwnPropNames(from))
        if (!__hasOwnProp.call(to, key) && key !== except)
          __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
    }
    return to;
  };
  var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

  // src/harness/main.ts
  var main_exports = {};
  __export(main_exports, {
    start: () => start
  });

  // src/harness/objects.ts
  var TypedArray = Object.getPrototypeOf(Int8Array);
  function isObject(value) {
    return Object(value) === value;
  }
  function freezeDeeply(value) {
    if (isObject(value)) Object.values(Object.freeze(value)).forEach(freezeDeeply);
    return value;
  }
  function withoutPrototype(object) {
    return Object.setPrototypeOf(object, null);
  }
  function defineOwn(target, key, value) {
    const descriptor = { value, writable: true, enumerable: true, configurable: true };
    Object.defineProperty(target, key, withoutPrototype(descriptor));
  }

  // src/harness/prototypes.ts
  var UNFROZEN = [Object.prototype, Array.prototype];
  var { ownKeys, getOwnPropertyDescriptor, getPrototypeOf, isExtensible } = Reflect;
  function record(target) {
    const keys = ownKeys(target);
    const descriptors = keys.map(
      (key) => withoutPrototype({ ...getOwnPropertyDescriptor(target, key) })
    );
    return { target, keys, descriptors, parent: getPrototypeOf(target) };
  }
  function recordPrototype(target) {
    const keys = ownKeys(target);
    const values = keys.map((key) => Reflect.get(target, key));
    const comparisons2 = keys.map((_, i) => `target[keys[${i}]] === values[${i}]`).join("&&");
    const compare = Function("target", "keys", "values", `return () => ${comparisons2}`);
    const sameValues = compare(target, keys, values);
    return { ...record(target), sameValues };
  }
  var originals = UNFROZEN.map(recordPrototype);
  var others = [];
  var TAKES_NO_KEYS = Object.freeze(withoutPrototype({}));
  var mayHaveRedefined = false;
  var beyondRepair = false;
  function restoreToo(builtIn) {
    others.push(record(builtIn));
  }
  function resetRedefinitions() {
    mayHaveRedefined = false;
  }
  function expectRedefinitions() {
    mayHaveRedefined = true;
  }
  function isOpenWithSameParent({ target, parent }) {
    return isExtensible(target) && getPrototypeOf(target) === parent;
  }
  function looksUntouched(original) {
    try {
      Object.assign(TAKES_NO_KEYS, original.target);
      return isOpenWithSameParent(original) && original.sameValues();
    } catch {
      return false;
    }
  }
  function restorePrototype(original) {
    if (!isOpenWithSameParent(original)) return false;
    const { target, keys, descriptors } = original;
    const present = ownKeys(target);
    if (present.length < keys.length) return false;
    let matched = 0;
    for (let i = 0; i < present.length; i++) {
      const key = present[i];
      if (matched === keys.length || key !== keys[matched]) {
        if (typeof key === "string" && Number(key) >= 0) return false;
        if (!Reflect.deleteProperty(target, key)) return false;
        continue;
      }
      const was = descriptors[matched++];
      const now = getOwnPropertyDescriptor(target, key);
      const same = now.configurable === was.configurable && now.enumerable === was.enumerable && // Reading a key that it lacks would call a getter that the snippet has left.
      Object.hasOwn(now, was.get ? "get" : "value") && (was.get ? now.get === was.get && now.set === was.set : now.value === was.value && now.writable === was.writable);
      if (!same && !Reflect.defineProperty(target, key, was)) return false;
    }
    return matched === keys.length;
  }
  function restoreFully() {
    for (let i = 0; i < others.length; i++) if (!restorePrototype(others[i])) return false;
    return restorePrototype(originals[0]) && restorePrototype(originals[1]);
  }
  function restoreWithinRequest() {
    const untouched = !mayHaveRedefined && !others.length && looksUntouched(originals[0]) && looksUntouched(originals[1]);
    beyondRepair ||= !untouched && !restoreFully();
    return !beyondRepair;
  }
  function restoreAfterRequest() {
    beyondRepair ||= !restoreFully();
    return !beyondRepair;
  }

  // src/harness/unicode.ts
  var HAS_METHODS = "isWellFormed" in String.prototype;
  function wellFormed(text) {
    return HAS_METHODS ? text.toWellFormed() : text.replace(/\p{Surrogate}/gu, "�");
  }
  function isWellFormed(text) {
    return HAS_METHODS ? text.isWellFormed() : wellFormed(text) === text;
  }

  // src/harness/encode.ts
  var DEEPEST = 100;
  var MOST_DIGITS = 4300;
  var TAG_LIKE = /^\$+(number|bigint|undefined)$/;
  var WRAPPED_LITERAL = /\{"\$number":"(-?\d[^"]*)"\}/g;
  var { hasOwnProperty: hasOwn } = Object.prototype;
  var NativePromise = Promise;
  var Unencodable = class {
    // These are real class fields, so that assigning them calls no setter on Object.prototype.
    status;
    reason;
    path = "";
    constructor(status, reason) {
      this.status = status;
      this.reason = reason;
    }
  };
  function refuse(reason) {
    throw new Unencodable("invalid_result", reason);
  }
  function spend(walk, characters) {
    walk.room -= characters;
    if (walk.room < 0) throw new Unencodable("output_limit", "is too large.");
  }
  function tag(name, value, walk) {
    spend(walk, name.length + 8);
    return { [`$${name}`]: value };
  }
  function plainNumber(value, walk) {
    if (Math.abs(value) <= Number.MAX_SAFE_INTEGER && !Object.is(value, -0)) return value;
    if (!Number.isFinite(value)) return tag("number", `${value}`, walk);
    walk.hasWrappedLiterals = true;
    return { $number: value ? value.toExponential() : "-0.0" };
  }
  function plainString(value, walk) {
    spend(walk, value.length);
    if (!isWellFormed(value)) refuse("holds half of a character. Split text with [...text].");
    return value;
  }
  function plainLeaf(value, walk) {
    switch (typeof value) {
      case "string":
        return plainString(value, walk);
      case "undefined":
        return tag("undefined", true, walk);
      case "bigint": {
        const digits = BigInt.asIntN(MOST_DIGITS * 4, value) === value ? `${value}` : null;
        if (digits === null || digits.length > MOST_DIGITS) {
          refuse(`is a BigInt of over ${MOST_DIGITS} digits. Return it as a string.`);
        }
        return tag("bigint", plainString(digits, walk), walk);
      }
      case "function":
        return refuse("is a function. Call it, and return its value.");
      case "symbol":
        return refuse("is a symbol. Return numbers, text, booleans, lists and plain objects.");
      default:
        return value;
    }
  }
  function refuseOpaque(value) {
    if (value instanceof NativePromise)
      refuse("is a promise. Return the value itself, without async.");
    if (value instanceof Map) refuse("is a Map. Convert it with Object.fromEntries(map).");
    if (value instanceof Set) refuse("is a Set. Convert it with [...set].");
    if (value instanceof Date) refuse("is a Date. Convert it with date.toISOString().");
    const kind = Object.prototype.toString.call(value).slice(8, -1);
    if (kind !== "Object" || !Object.keys(value).length) {
      refuse(`is an object (${kind}) that JSON cannot show. Return its contents as plain values.`);
    }
  }
  function toPlain(value, walk) {
    if (typeof value === "number") return plainNumber(value, walk);
    if (typeof value !== "object" || value === null) return plainLeaf(value, walk);
    const { parents } = walk;
    if (parents.includes(value)) refuse("refers back to what contains it. Remove the cycle.");
    if (parents.length === DEEPEST) refuse(`is nested over ${DEEPEST} deep.`);
    parents.push(value);
    const listed = Array.isArray(value) || value instanceof TypedArray;
    const copy = listed ? plainList(value, walk) : plainObject(value, walk);
    parents.pop();
    return copy;
  }
  function within(step, fault2) {
    if (fault2 instanceof Unencodable) fault2.path = step + fault2.path;
    return fault2;
  }
  function plainList(list, walk) {
    const { length } = list;
    spend(walk, 2 * length);
    const copy = [];
    let at = 0;
    try {
      for (; at < length; at++) copy[at] = toPlain(list[at], walk);
    } catch (fault2) {
      throw within(`[${at}]`, fault2);
    }
    return copy;
  }
  function plainObject(object, walk) {
    const prototype = Reflect.getPrototypeOf(object);
    if (prototype !== Object.prototype && prototype !== null) refuseOpaque(object);
    const copy = { ...object };
    let escapes = false;
    for (const key in copy) {
      if (!hasOwn.call(copy, key)) continue;
      try {
        spend(walk, 4);
        if (plainString(key, walk)[0] === "$" && TAG_LIKE.test(key)) escapes = true;
        const item = copy[key];
        const plain = toPlain(item, walk);
        if (plain !== item) copy[key] = plain;
      } catch (fault2) {
        throw within(`.${key}`, fault2);
      }
    }
    return escapes ? renameTagLike(copy, (key) => `$${key}`) : copy;
  }
  function renameTagLike(object, rename) {
    const renamed = ([key, item]) => [
      TAG_LIKE.test(key) ? rename(key) : key,
      item
    ];
    return Object.fromEntries(Object.entries(object).map(renamed));
  }
  function encode(value, bytes = Infinity) {
    const walk = { room: bytes, parents: [], hasWrappedLiterals: false };
    const plain = toPlain(value, walk);
    if ("toJSON" in [] && !restoreFully()) {
      refuse("cannot be read, because the snippet changed a built-in for good.");
    }
    let text = JSON.stringify(plain);
    if (walk.hasWrappedLiterals) text = text.replace(WRAPPED_LITERAL, "$1");
    walk.room = bytes;
    spend(walk, text.length);
    if (text.length * 2 > walk.room && /[^\0-\x7f]/.test(text)) {
      for (let at = 0; at < text.length; at++) {
        const unit = text.charCodeAt(at);
        spend(walk, unit < 128 ? 0 : unit < 2048 || unit >> 11 === 27 ? 1 : 2);
      }
    }
    return text;
  }
  function decode(text) {
    if (!text.includes("$")) return JSON.parse(text);
    return JSON.parse(text, (_, value) => {
      if (!isObject(value) || Array.isArray(value)) return value;
      if ("$number" in value) return Number(value.$number);
      if ("$bigint" in value) return BigInt(value.$bigint);
      if ("$undefined" in value) return void 0;
      return renameTagLike(value, (key) => key.slice(1));
    });
  }

  // src/harness/promises.ts
  var possible = false;
  function mentionsPromises(source) {
    return /async|import/.test(source);
  }
  function resetPromises(mentioned) {
    possible = mentioned;
  }
  function expectPromises() {
    possible = true;
  }
  function mayHavePromises() {
    return possible;
  }

  // src/harness/modules.ts
  var MODULE_LINES_BEFORE = 2;
  var NativeFunction = Function;
  var compiled = /* @__PURE__ */ new WeakMap();
  var failedToCompile;
  var uncompilable = () => failedToCompile;
  function functionOf(module) {
    if (!compiled.has(module)) {
      const name = encodeURIComponent(module.id).replaceAll("'", "%27");
      failedToCompile = module.id;
      const source = `${module.code}
//# sourceURL=formulet-module-${name}.js`;
      const run2 = NativeFunction("exports, require, module", source);
      failedToCompile = void 0;
      Object.freeze(Object.freeze(run2).prototype);
      compiled.set(
        module,
        withoutPrototype({ run: run2, isAsync: /\basync\b|\bimport\s*\(/.test(source) })
      );
    }
    const { run, isAsync } = compiled.get(module);
    if (isAsync) expectPromises();
    return run;
  }
  function freshInstances(modules) {
    const instances = /* @__PURE__ */ new Map();
    failedToCompile = void 0;
    function evaluate(module, instance, stars) {
      const require2 = (specifier) => {
        if (Object.hasOwn(module.requires, specifier)) return load2(module.requires[specifier]);
        const known = Object.hasOwn(module.missing, specifier) && module.missing[specifier];
        throw new ReferenceError(
          known || `'${specifier}' was not found ahead of time. Name it in full.`
        );
      };
      defineOwn(require2, "star", (exports) => stars.push(exports));
      defineOwn(
        require2,
        "lazy",
        (name, make) => defineLazily(instance.exports, name, make)
      );
      Reflect.apply(functionOf(module), instance.exports, [instance.exports, require2, instance]);
    }
    function load2(id) {
      const known = instances.get(id);
      if (known) return known.exports;
      const module = modules.get(id);
      const instance = { exports: {} };
      const stars = [];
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
        if (!hasRun) instances.delete(id);
      }
      return instance.exports;
    }
    return load2;
  }
  function defineLazily(exports, name, make) {
    const set = (value) => defineOwn(exports, name, value);
    const get = () => {
      set(make());
      return exports[name];
    };
    Object.defineProperty(
      exports,
      name,
      withoutPrototype({ get, set, enumerable: true, configurable: true })
    );
  }
  function onFirstUse(own, stars, evaluate) {
    let hasRun = false;
    const run = () => {
      if (hasRun) return;
      hasRun = true;
      evaluate();
    };
    const holderOf = (key) => {
      run();
      if (Object.hasOwn(own, key)) return own;
      return key === "default" ? void 0 : stars.find((star) => key in star);
    };
    const traps = withoutPrototype({
      get: (_, key) => key === "__esModule" || holderOf(key)?.[key],
      has: (_, key) => holderOf(key) !== void 0,
      ownKeys() {
        run();
        const starred = stars.flatMap(Object.keys).filter((key) => key !== "default");
        return [.../* @__PURE__ */ new Set([...Object.keys(own), ...starred])];
      },
      getOwnPropertyDescriptor(_, key) {
        const holder = holderOf(key);
        return holder && { get: () => holder[key], enumerable: true, configurable: true };
      }
    });
    return new Proxy({}, traps);
  }

  // src/harness/binding.ts
  var fault;
  var importFault = (thrown) => thrown === fault ? fault : void 0;
  function refuse2(line, message) {
    fault = Object.freeze(withoutPrototype({ message, line }));
    throw fault;
  }
  function exportOf(exports, name) {
    if (exports?.__esModule) return name === "*" ? exports : exports[name];
    if (name === "default") return exports;
    return name === "*" ? { ...exports, default: exports } : exports?.[name];
  }
  function withImports({ imports, entries, modules }, body) {
    const load2 = freshInstances(modules);
    const bound = imports.flatMap(({ specifier, line, bindings }) => {
      if (!Object.hasOwn(entries, specifier)) {
        const known = Object.keys(entries).join(", ") || "nothing";
        refuse2(line, `'${specifier}' cannot be imported here. This example imports ${known}.`);
      }
      const exports = load2(entries[specifier]);
      return bindings.map(({ exported }) => {
        const value = exportOf(exports, exported);
        if (value === void 0 && !(isObject(exports) && exported in exports)) {
          refuse2(line, `'${specifier}' has no export named '${exported}'.`);
        }
        return { exports, exported, line, value };
      });
    });
    const result = body(bound.map(({ value }) => value));
    for (const { exports, exported, line, value } of bound) {
      if (exported === "*" || !exports?.__esModule || Object.is(exports[exported], value)) continue;
      refuse2(
        line,
        `'${exported}' changed during the run. Write import * as name, and read name.${exported}.`
      );
    }
    return result;
  }

  // src/harness/inspect.ts
  var LINE_LENGTH = 1e3;
  function clip(text, length = LINE_LENGTH) {
    return wellFormed(text.length > length ? `${text.slice(0, length)}…` : text);
  }
  function inspect(value, room = LINE_LENGTH, depth = 0) {
    if (typeof value === "string") return depth ? JSON.stringify(clip(value)) : value;
    if (typeof value === "bigint") return `${value}n`;
    if (typeof value === "function") return `[Function ${value.name}]`;
    if (Object.is(value, -0)) return "-0";
    if (!isObject(value) || [Error, Date, RegExp].some((type) => value instanceof type)) {
      return String(value);
    }
    const listed = Array.isArray(value) || value instanceof TypedArray || value instanceof Set;
    const entries = listed || value instanceof Map ? value : Object.entries(value);
    let text = "";
    for (const entry of entries) {
      if (text) text += ", ";
      if (depth > 4 || text.length > room) {
        text += "…";
        break;
      }
      if (!listed) text += `${clip(inspect(entry[0], room, value instanceof Map ? depth + 1 : 0))}: `;
      text += inspect(listed ? entry : entry[1], room - text.length, depth + 1);
    }
    if (value instanceof Set || value instanceof Map) return `${value.constructor.name} {${text}}`;
    return listed ? `[${text}]` : `{${text}}`;
  }

  // src/harness/console.ts
  var logs = "";
  var lineCount = 0;
  function clearLogs() {
    logs = "";
    lineCount = 0;
  }
  function capturedLogs() {
    return logs;
  }
  function logLine(values) {
    if (typeof values[0] === "string" && values.length > 1) {
      const template = values.shift();
      const fill = (mark) => {
        if (!values.length) return mark;
        const value = values.shift();
        if (mark === "%c") return "";
        return inspect(mark === "%d" || mark === "%i" ? Math.trunc(Number(value)) : value);
      };
      values.unshift(template.replace(/%[sdifoOc]/g, fill));
    }
    const shown = values.slice(0, LINE_LENGTH).map((value) => clip(inspect(value)));
    return clip(`${shown.join(" ")}`);
  }
  function installConsole(limits, listener) {
    function log(...values) {
      if (lineCount > limits.logLines) return;
      const line = lineCount === limits.logLines ? limits.messages.logs : logLine(values);
      const json = JSON.stringify(line);
      logs += `${logs && ","}${json}`;
      listener?.(json, lineCount === 0);
      lineCount++;
    }
    const console = {
      assert: (holds, ...values) => holds ? void 0 : log("Assertion failed:", ...values)
    };
    for (const name of "log info warn error debug table dir trace group".split(" ")) {
      console[name] = log;
    }
    for (const name of "groupCollapsed groupEnd time timeEnd timeLog count clear".split(" ")) {
      console[name] = () => {
      };
    }
    Object.assign(globalThis, { console });
  }

  // src/harness/random.ts
  var WORDS = 624;
  var twister = new Uint32Array(WORDS);
  var twisterSeed = 0;
  var twisterAt = -1;
  function reseed(seed) {
    twisterSeed = Math.abs(seed);
    twisterAt = -1;
  }
  function fillTwister() {
    const high = Math.floor(twisterSeed / 2 ** 32);
    const key = high ? [twisterSeed % 2 ** 32, high] : [twisterSeed];
    const spread = (i2, factor) => Math.imul(twister[i2 - 1] ^ twister[i2 - 1] >>> 30, factor);
    twister[0] = 19650218;
    for (let i2 = 1; i2 < WORDS; i2++) twister[i2] = spread(i2, 1812433253) + i2;
    let i = 1;
    for (let step = 0; step < 2 * WORDS - 1; step++) {
      const j = step % key.length;
      twister[i] = step < WORDS ? (twister[i] ^ spread(i, 1664525)) + key[j] + j : (twister[i] ^ spread(i, 1566083941)) - i;
      if (++i === WORDS) {
        twister[0] = twister[WORDS - 1];
        i = 1;
      }
    }
    twister[0] = 2147483648;
    twisterAt = 0;
  }
  function nextWord() {
    const i = twisterAt;
    twisterAt = (i + 1) % WORDS;
    const joined = twister[i] & 2147483648 | twister[twisterAt] & 2147483647;
    let word = twister[(i + 397) % WORDS] ^ joined >>> 1 ^ (joined & 1 ? 2567483615 : 0);
    twister[i] = word;
    word ^= word >>> 11;
    word ^= word << 7 & 2636928640;
    word ^= word << 15 & 4022730752;
    return word ^ word >>> 18;
  }
  function draw() {
    if (twisterAt < 0) fillTwister();
    return ((nextWord() >>> 5) * 2 ** 26 + (nextWord() >>> 6)) / 2 ** 53;
  }
  function installRandom() {
    Math.random = draw;
  }

  // src/harness/snippet.ts
  var LINES_BEFORE = 3;
  var LINE_BREAK = /\r\n?|[\n\u2028\u2029]/;
  var NativeFunction2 = Function;
  function compile({ code, data, linked }, watched) {
    const peeks = watched ? `arguments[2]([${watched.map((name) => `() => ${name}`)}]);` : "";
    const parameters = Object.keys(data).length ? "input, data" : "input";
    const names = linked?.imports.flatMap(({ bindings }) => bindings.map(({ local }) => local));
    const imported = linked?.imports.length ? `const [${names}] = arguments[3];` : "";
    const body = `"use strict";${imported}${peeks}
${code}
//# sourceURL=formulet-snippet.js`;
    const run = NativeFunction2(parameters, body);
    if (!linked || !imported) return run;
    return (input, data2, report) => withImports(linked, (values) => run(input, data2, report, values));
  }
  function startRun(input, seeded) {
    clearLogs();
    reseed(seeded ? input.seed : 0);
    /^/.test("");
  }

  // src/harness/errors.ts
  var UNLOCATED = ',"line":0';
  var ENGINE_ERRORS = Object.freeze([
    EvalError,
    RangeError,
    ReferenceError,
    SyntaxError,
    TypeError,
    URIError
  ]);
  var STACK_FRAME = /formulet-(?:snippet|module-(\S+))\.js:(\d+):(\d+)\)?$/m;
  var READ_ONLY = /read.?only|not extensible|Cannot (delete|redefine)|non-configurable|only a getter/;
  var HINTS = freezeDeeply([
    [/^data is not/, "Name its files under [data] in example.toml."],
    [/read only|not extensible|Cannot (delete|redefine)/, "`data` and frozen objects are read-only."],
    [
      /token 'export'|import statement|require a function name|^(module|exports) is not/,
      "Write only a function's body, with any imports first, and no export."
    ],
    [/^(setTimeout|setInterval|fetch|require|document|window) is not/, "A snippet only calculates."]
  ]);
  function failure(status, message, details = "") {
    return `"status":"${status}","error":{"message":${JSON.stringify(`${message}`)}${details}}`;
  }
  function wording(thrown) {
    if (!(thrown instanceof Error)) return clip(inspect(thrown));
    const { name, message } = thrown;
    const hint = HINTS.find(([pattern]) => pattern.test(message))?.[1];
    const text = name === "Error" && message ? `${message}` : `${name}: ${message}`;
    return clip(hint ? `${text}. ${hint}` : text);
  }
  function frameOf(error, code) {
    const stack = `${error.stack}`;
    const frame = STACK_FRAME.exec(stack);
    if (frame) {
      const file = frame[1] && decodeURIComponent(frame[1]);
      const line2 = Number(frame[2]) - (file ? MODULE_LINES_BEFORE : LINES_BEFORE);
      return { line: line2, column: Number(frame[3]), file };
    }
    if (!/^[^\n]*@$/m.test(stack) || Object.hasOwn(error, "sourceURL")) return void 0;
    const line = Number(Reflect.get(error, "line")) - LINES_BEFORE;
    const before = code.split(LINE_BREAK)[line - 1]?.slice(0, Reflect.get(error, "column") - 1);
    if (before === void 0) return void 0;
    return { line, column: before.replace(/(new\s+)?\w*Error\s*$/, "").length + 1, file: void 0 };
  }
  function describeThrown(thrown, { code, linked }, limits) {
    const fault2 = importFault(thrown);
    if (fault2) return failure("syntax_error", fault2.message, `,"line":${fault2.line},"column":1`);
    const message = wording(thrown);
    if (uncompilable() && linked.imports.length) return failure("syntax_error", message, UNLOCATED);
    const frame = thrown instanceof Error ? frameOf(thrown, code) : void 0;
    const line = Number(frame?.line);
    const column = Number(frame?.column);
    const builtIn = ENGINE_ERRORS.some((type) => thrown?.constructor === type);
    const source = frame ? (frame.file ? linked.modules.get(frame.file)?.code : code)?.split(LINE_BREAK)[line - 1] : "";
    const madeBySnippet = /^(new\s+)?\w*Error\s*\(/.test(source?.slice(column - 1) ?? "");
    const rejected = !builtIn || madeBySnippet && !/call stack/.test(message);
    if (!rejected && /^RangeError: .*(allocation failed|string length|Out of memory)/.test(message)) {
      return failure("memory", limits.messages.memory);
    }
    const where = frame ? `,"line":${line},"column":${column}` : UNLOCATED;
    const file = frame?.file ? `,"file":${JSON.stringify(frame.file)}` : "";
    const unnoticed = linked.imports.length > 0 && /is not (a function|defined|a constructor)|undefined/.test(message);
    const wantsOwnRealm = !rejected && (READ_ONLY.test(message) || unnoticed);
    return `${failure("threw", message, where + file)},"rejected":${rejected},"wantsOwnRealm":${wantsOwnRealm}`;
  }
  function describeUnencodable({ status, reason, path }, limits) {
    if (status === "output_limit") return failure(status, limits.messages.result);
    return failure(status, `result${clip(path, 200)} ${reason}`);
  }

  // src/harness/probes.ts
  var ROUNDING_AT_ZERO = 1e-12;
  function makeProbe(parameters, expression, tolerance) {
    const { rtol, atol } = tolerance;
    let evaluate;
    const compile2 = () => {
      const body = `"use strict"; return (${expression.replace(/;\s*$/, "")}
)`;
      const compiled2 = NativeFunction2(`close, atMost, ${parameters}`, body);
      const { close, atMost } = comparisons(rtol, atol);
      return compiled2.bind(void 0, close, atMost);
    };
    return Object.freeze((...values) => {
      try {
        evaluate ??= compile2();
        const holds = Reflect.apply(evaluate, void 0, values);
        if (typeof holds === "boolean") return holds;
        return `It gave ${clip(inspect(holds))}, not true or false.`;
      } catch (thrown) {
        return wording(thrown);
      }
    });
  }
  function comparisons(rtol, atol) {
    const close = (a, b) => {
      if (Array.isArray(a) && Array.isArray(b)) {
        return a.length === b.length && a.every((item, i) => close(item, b[i]));
      }
      if (![a, b].every((x2) => typeof x2 === "number" || typeof x2 === "bigint")) {
        throw new TypeError(`Expected two numbers, got ${inspect(a, 40)} and ${inspect(b, 40)}`);
      }
      const [x, y] = [Number(a), Number(b)];
      const gap = Math.abs(x - y);
      const floor = x === 0 || y === 0 ? Math.max(atol, ROUNDING_AT_ZERO) : atol;
      return x === y || gap < Infinity && gap <= floor + rtol * Math.max(Math.abs(x), Math.abs(y));
    };
    const atMost = (a, b) => {
      if (Array.isArray(a) || Array.isArray(b)) {
        throw new TypeError("atMost takes numbers, not lists");
      }
      return close(a, b) || a <= b;
    };
    return { close: Object.freeze(close), atMost: Object.freeze(atMost) };
  }

  // src/harness/claims.ts
  function claimsOf({ claims, tolerance }) {
    return freezeDeeply(claims.map((holds) => makeProbe("input, result, data", holds, tolerance)));
  }
  function judge(claims, inputText, resultText, data) {
    restoreWithinRequest();
    return claims.map((claim) => {
      const holds = claim(JSON.parse(inputText), decode(resultText), data);
      restoreWithinRequest();
      return holds;
    });
  }

  // src/harness/attempt.ts
  var NO_RETURN = "The snippet gave no result. End it with `return { answer };`. If it is a whole function, keep only what is between the braces.";
  var CANNOT_SHOW = "The snippet threw a value that cannot be shown.";
  var WATCHED_VALUE_BYTES = 4e3;
  function prepare(program, request, limits) {
    try {
      const snippet = snippetOf(program, request.watch);
      return (input) => attempt(program, snippet, input, request, limits);
    } catch (thrown) {
      const outcome = `{${failure("syntax_error", wording(thrown), UNLOCATED)}}`;
      return () => outcome;
    }
  }
  function snippetOf(program, watched) {
    if (watched) return compile(program, watched);
    program.snippet ??= compile(program);
    return program.snippet;
  }
  function attempt(program, snippet, input, { claims, watch }, limits) {
    const inputText = claims ? encode(input) : "";
    let peeks = [];
    startRun(input, program.seeded);
    try {
      const value = watch ? snippet(input, program.data, (found) => peeks = found) : snippet(input, program.data);
      if (value === void 0) return `{${withLogs(failure("invalid_result", NO_RETURN))}}`;
      const result = encode(value, limits.resultBytes);
      let fields = `"result":${result}`;
      if (watch) fields += `,"values":${encode(peeks.map((peek) => watchedValue(peek)))}`;
      if (!claims) return `{${withLogs(fields)}}`;
      fields = withLogs(fields);
      return `{${fields},"claims":${encode(judge(program.claims, inputText, result, program.data))}}`;
    } catch (thrown) {
      restoreWithinRequest();
      return `{${withLogs(describe(thrown, program, limits))}}`;
    }
  }
  function withLogs(fields) {
    const logs2 = capturedLogs();
    return logs2 ? `${fields},"logs":[${logs2}]` : fields;
  }
  function describe(thrown, program, limits) {
    try {
      return thrown instanceof Unencodable ? describeUnencodable(thrown, limits) : describeThrown(thrown, program, limits);
    } catch {
      return failure("threw", CANNOT_SHOW, UNLOCATED);
    }
  }
  function watchedValue(peek) {
    try {
      const value = peek();
      return typeof value === "function" ? null : encode(value, WATCHED_VALUE_BYTES);
    } catch (fault2) {
      return fault2 instanceof Unencodable ? JSON.stringify(clip(inspect(peek(), 80), 120)) : null;
    }
  }

  // src/harness/clock.ts
  var LOCALE = "en-US";
  function temporal() {
    return Reflect.get(globalThis, "Temporal") ?? {};
  }
  function adjustConstructor(owner, name, adjust, call) {
    const original = Reflect.get(owner, name);
    const traps = withoutPrototype({
      construct: (target, args, newTarget) => Reflect.construct(target, adjust(args), newTarget),
      // Called without its `this`, on which Intl.NumberFormat would leave a hidden property.
      apply: call ?? ((target, _, args) => Reflect.apply(target, void 0, adjust(args)))
    });
    const adjusted = new Proxy(original, traps);
    original.prototype.constructor = adjusted;
    Reflect.set(owner, name, adjusted);
  }
  function adjustMethod(owner, name, adjust) {
    const original = Reflect.get(owner, name);
    Reflect.set(owner, name, function(...args) {
      return Reflect.apply(original, this, adjust(args));
    });
  }
  function keepToUtc() {
    const { prototype, parse, UTC } = Date;
    for (const name of Object.getOwnPropertyNames(prototype)) {
      if (/^[gs]etUTC/.test(name)) {
        Reflect.set(prototype, name.replace("UTC", ""), Reflect.get(prototype, name));
      }
    }
    Reflect.deleteProperty(prototype, "getYear");
    Reflect.deleteProperty(prototype, "setYear");
    const worded = (layout) => function() {
      return this.toUTCString().replace(/(\w+), (\d+) (\w+) (\S+) (\S+) GMT/, layout);
    };
    const time = "$5 GMT+0000 (Coordinated Universal Time)";
    prototype.toDateString = worded("$1 $3 $2 $4");
    prototype.toTimeString = worded(time);
    prototype.toString = worded(`$1 $3 $2 $4 ${time}`);
    prototype.getTimezoneOffset = function() {
      return Number.isNaN(this.getTime()) ? Number.NaN : 0;
    };
    Date.parse = (value) => {
      const text = String(value);
      const zoned = /\dZ$|\b(Z|UTC?|GMT|[ECMP][SD]T)\b|:\d\d(\.\d+)?\s*[+-]\d|^\d{4}(-\d\d){0,2}$/i;
      return parse(zoned.test(text) ? text : text + (/\dT\d/.test(text) ? "Z" : " UTC"));
    };
    const instant = (args) => {
      if (args.length > 1) return [UTC(...args)];
      return typeof args[0] === "string" ? [Date.parse(args[0])] : args;
    };
    adjustConstructor(globalThis, "Date", instant);
  }
  function stopClock() {
    Date.now = () => 0;
    const start2 = String(/* @__PURE__ */ new Date(0));
    adjustConstructor(
      globalThis,
      "Date",
      (args) => args.length ? args : [0],
      () => start2
    );
    Reflect.deleteProperty(temporal(), "Now");
  }
  function fixLocale(zone) {
    const localised = ([locales, options]) => [[locales ?? [], LOCALE].flat(), options];
    const zoned = ([locales, options]) => localised([locales, { ...zone, ...options }]);
    const formats = Intl.DateTimeFormat.prototype;
    const format = Object.getOwnPropertyDescriptor(formats, "format")?.get;
    Object.defineProperty(formats, "format", {
      get() {
        const bound = format?.call(this);
        return (date = 0) => bound(date);
      }
    });
    adjustMethod(formats, "formatToParts", ([date = 0]) => [date]);
    for (const name of Object.getOwnPropertyNames(Intl)) {
      if (Reflect.get(Intl, name).supportedLocalesOf) {
        adjustConstructor(Intl, name, name === "DateTimeFormat" ? zoned : localised);
      }
    }
    const temporalTypes = Object.getOwnPropertyNames(temporal()).map(
      (name) => Reflect.get(temporal(), name)
    );
    for (const type of [Number, BigInt, String, Date, ...temporalTypes]) {
      const adjust = type === Date || type.name === "Instant" ? zoned : localised;
      for (const name of Object.getOwnPropertyNames(type.prototype)) {
        if (name.startsWith("toLocale")) adjustMethod(type.prototype, name, adjust);
      }
    }
    adjustMethod(String.prototype, "localeCompare", ([other, ...rest]) => [
      other,
      ...localised(rest)
    ]);
  }

  // src/harness/clone.ts
  function clone(value, copies = /* @__PURE__ */ new Map()) {
    if (typeof value === "function" || typeof value === "symbol") {
      throw new TypeError(`A ${typeof value} cannot be cloned.`);
    }
    if (!isObject(value)) return value;
    return copies.get(value) ?? cloneObject(value, copies);
  }
  function cloneObject(value, copies) {
    if (value instanceof TypedArray || value instanceof ArrayBuffer) return value.slice(0);
    if (value instanceof Date || value instanceof RegExp) {
      return Reflect.construct(value.constructor, [value]);
    }
    if (value instanceof Map) {
      const copy2 = /* @__PURE__ */ new Map();
      copies.set(value, copy2);
      for (const [key, item] of value) copy2.set(clone(key, copies), clone(item, copies));
      return copy2;
    }
    if (value instanceof Set) {
      const copy2 = /* @__PURE__ */ new Set();
      copies.set(value, copy2);
      for (const item of value) copy2.add(clone(item, copies));
      return copy2;
    }
    const copy = Array.isArray(value) ? Array(value.length) : {};
    copies.set(value, copy);
    for (const key of Object.keys(value)) {
      const item = clone(value[key], copies);
      if (key === "__proto__") defineOwn(copy, key, item);
      else copy[key] = item;
    }
    return copy;
  }

  // src/harness/locate.ts
  var MOST_BRACES_TRIED = 20;
  function throwAgain(program, input, locating) {
    startRun(input, program.seeded);
    const snippet = compile(program);
    locating.compiled = true;
    snippet(input, program.data);
  }
  function placeOf({ code, compiled: compiled2, hasImports }, engineLine, column) {
    const file = compiled2 && uncompilable();
    if (file)
      return `"file":${JSON.stringify(file)},"line":${Math.max(engineLine - MODULE_LINES_BEFORE, 1)},"column":${column}`;
    const lines = code.trimEnd().split(LINE_BREAK);
    const line = engineLine - LINES_BEFORE;
    const extra = compiled2 ? void 0 : extraBrace(line > 0 ? lines.slice(0, line) : lines);
    if (extra) return `${extra},"message":"SyntaxError: This } has no { to close."`;
    if (compiled2 && hasImports && !/\bthrow\b/.test(lines[line - 1] ?? "")) return "";
    if (line > 0 && line <= lines.length) return `"line":${line},"column":${column}`;
    if (compiled2) return "";
    if (line <= 0) return '"line":1,"column":1';
    const message = "SyntaxError: The snippet ends too soon. Is a bracket still open?";
    const end = lines[lines.length - 1].length + 1;
    return `"line":${lines.length},"column":${end},"message":"${message}"`;
  }
  function extraBrace(lines) {
    const code = lines.join("\n");
    let at = code.length;
    for (let tries = 0; tries < MOST_BRACES_TRIED && at > 0; tries++) {
      at = code.lastIndexOf("}", at - 1);
      const before = code.slice(0, at);
      if (at >= 0 && compiles(before) && compiles(`{${before}}`)) {
        const upTo = before.split("\n");
        return `"line":${upTo.length},"column":${upTo[upTo.length - 1].length + 1}`;
      }
    }
    return void 0;
  }
  function compiles(code) {
    try {
      compile({ code, data: {}, linked: void 0 });
      return true;
    } catch {
      return false;
    }
  }

  // src/harness/lockdown.ts
  var ERRORS = [Error, ...ENGINE_ERRORS];
  var KEPT_GLOBALS = /* @__PURE__ */ new Set([
    ...ERRORS.map((type) => type.name),
    ...`AggregateError Array ArrayBuffer BigInt BigInt64Array BigUint64Array Boolean DataView Date
    DisposableStack Float16Array Float32Array Float64Array Function Infinity Int16Array Int32Array
    Int8Array Intl Iterator JSON Map Math NaN Number Object Promise Proxy Reflect RegExp Set String
    SuppressedError Symbol Temporal Uint16Array Uint32Array Uint8Array Uint8ClampedArray WeakMap
    WeakSet console decodeURI decodeURIComponent encodeURI encodeURIComponent escape
    eval globalThis isFinite isNaN parseFloat parseInt structuredClone undefined unescape`.split(
      /\s+/
    )
  ]);
  function allowOverride(owner, key, roots, onUse) {
    const value = Reflect.get(owner, key);
    roots.push(value);
    Object.defineProperty(owner, key, {
      get() {
        onUse?.();
        return value;
      },
      set(next) {
        if (Object.isFrozen(this)) {
          throw new TypeError(`Cannot assign to read only property '${String(key)}'`);
        }
        defineOwn(this, key, next);
      }
    });
  }
  function removeHostPowers() {
    for (let holder = globalThis; holder !== Object.prototype; ) {
      for (const key of Object.getOwnPropertyNames(holder)) {
        if (!KEPT_GLOBALS.has(key)) Reflect.deleteProperty(holder, key);
      }
      holder = Object.getPrototypeOf(holder);
    }
  }
  function unnamedBuiltIns() {
    const iterators = Reflect.get(globalThis, "Iterator");
    const mapped = Reflect.get([].values(), "map")?.call([].values(), String);
    const samples = [
      function* () {
      },
      async () => {
      },
      async function* () {
      },
      [].values(),
      ""[Symbol.iterator](),
      "".matchAll(/./g),
      (/* @__PURE__ */ new Map()).keys(),
      (/* @__PURE__ */ new Set()).keys(),
      mapped,
      iterators?.from({ next() {
      } }),
      iterators?.concat?.(),
      iterators?.zip?.([])
    ];
    const stack = Object.getOwnPropertyDescriptor(new Error(), "stack");
    return [...samples.filter(Boolean).map(Object.getPrototypeOf), stack?.get, stack?.set];
  }
  function guardSegments({ prototype }) {
    const { segment } = prototype;
    const freezePrototype = (sample) => {
      const hidden = Object.freeze(Object.getPrototypeOf(sample));
      const keys = Reflect.ownKeys(hidden);
      for (let i = 0; i < keys.length; i++) Object.freeze(hidden[keys[i]]);
      return sample;
    };
    prototype.segment = function(text) {
      const segments = freezePrototype(segment.call(this, text));
      freezePrototype(segments[Symbol.iterator]());
      return segments;
    };
  }
  var isExtended = (object) => typeof object !== "function" || Object.hasOwn(object, "prototype") || object === NativeFunction2.prototype;
  function freezeAll(roots, ownRealm) {
    const seen = new Set(roots.filter(isObject));
    for (const object of seen) {
      const next = [Object.getPrototypeOf(object)];
      for (const key of Reflect.ownKeys(object)) {
        const { value, get, set } = Object.getOwnPropertyDescriptor(object, key) ?? {};
        next.push(value, get, set);
      }
      for (const item of next) if (isObject(item)) seen.add(item);
      if (UNFROZEN.includes(object)) continue;
      if (ownRealm && isExtended(object)) restoreToo(object);
      else Object.freeze(object);
    }
  }
  function lockDown(ownRealm) {
    const roots = [globalThis, ...unnamedBuiltIns()];
    removeHostPowers();
    if (Intl.Segmenter) guardSegments(Intl.Segmenter);
    Object.assign(Error, { prepareStackTrace: void 0 });
    const generatorFunctions = Object.getPrototypeOf(function* () {
    });
    for (const [owner, key] of [
      [globalThis, "Promise"],
      [globalThis, "Function"],
      [globalThis, "eval"],
      [Array, "fromAsync"],
      [NativeFunction2.prototype, "constructor"],
      [generatorFunctions, "constructor"]
    ]) {
      if (key in owner) allowOverride(owner, key, roots, expectPromises);
    }
    for (const [owner, key] of [
      [Object, "defineProperty"],
      [Object, "defineProperties"],
      [Reflect, "defineProperty"],
      [Error, "captureStackTrace"]
    ]) {
      if (key in owner) allowOverride(owner, key, roots, expectRedefinitions);
    }
    for (const { prototype } of [...ERRORS, AggregateError]) {
      for (const key of ["name", "message", "constructor"]) allowOverride(prototype, key, roots);
    }
    for (const { prototype } of [Error, NativeFunction2, Date, Map, Set, TypedArray]) {
      for (const key of ["toString", "toJSON", "valueOf"]) {
        if (Object.hasOwn(prototype, key)) allowOverride(prototype, key, roots);
      }
    }
    freezeAll(roots, ownRealm);
  }

  // src/harness/imports.ts
  var GAP = String.raw`(?:\s|//[^\n]*\n|/\*(?:[^*]|\*(?!/))*\*/)`;
  var CLAUSE = String.raw`(?:[^"'\x60;/()=]|//[^\n]*\n|/\*(?:[^*]|\*(?!/))*\*/)*?`;
  var STATEMENT = String.raw`^((?:${GAP}|["']use strict["'];?)*)import\b(?:(${CLAUSE})\bfrom)?\s*(["'])([^"'\n]+)\3(?:\s*with\s*\{[^}]*\})?[ \t]*;?`;
  var BINDING = /^(?:(\*|[^\s*]+(?=\s))\s*as\s+)?([^\s*]+)$/;
  function readImports(code) {
    const imports = [];
    let head = "";
    for (; ; ) {
      const match = code.includes("import") && new RegExp(STATEMENT).exec(code.slice(head.length));
      const bindings = match && bindingsOf(match[2] ?? "");
      if (!match || !bindings) return freezeDeeply({ imports, body: head + code.slice(head.length) });
      const line = (head + match[1]).split("\n").length;
      imports.push({ specifier: match[4], line, bindings });
      head += match[0].replace(/[^\n]/g, " ");
    }
  }
  function bindingsOf(clause) {
    const [outside, named = ""] = clause.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, " ").split(/[{}]/);
    const bindings = [];
    for (const [list, implied] of [
      [outside, "default"],
      [named, ""]
    ]) {
      for (const entry of list.split(",").filter((each) => each.trim())) {
        const match = BINDING.exec(entry.trim());
        if (!match) return void 0;
        bindings.push({ exported: match[1] ?? (implied || match[2]), local: match[2] });
      }
    }
    return bindings;
  }

  // src/harness/requirements.ts
  function requirementsOf({ requirements, tolerance }) {
    return freezeDeeply(
      requirements.map(({ says, holds }) => ({
        says,
        probe: makeProbe("input, data", holds, tolerance)
      }))
    );
  }
  function firstUnmet(requirements, input, data, seeded) {
    for (let index = 0; index < requirements.length; index++) {
      const { says, probe } = requirements[index];
      startRun(input, seeded);
      const answer = probe(clone(input), data);
      const holds = restoreWithinRequest() ? answer : "It changed a built-in for good.";
      if (holds === true) continue;
      const path = `requires[${index}]`;
      const message = holds === false ? says : `${path} cannot be decided. ${holds}`;
      const fields = `,"fields":{"${path}":${JSON.stringify(message)}}`;
      return `{${failure("invalid_input", message, fields)},"undecided":${holds !== false}}`;
    }
  }

  // src/harness/programs.ts
  var programs = /* @__PURE__ */ new Map();
  var datasets = /* @__PURE__ */ new Map();
  var chunks = /* @__PURE__ */ new Map();
  function programFor({ key, program, forget }) {
    if (program) {
      const data = freezeDeeply(program.tables) ?? datasets.get(program.dataKey);
      const used = program.chunkKeys.map(
        (key2) => freezeDeeply(program.chunks?.[key2]) ?? chunks.get(key2)
      );
      if (forget) {
        chunks.clear();
        programs.clear();
        datasets.clear();
      }
      datasets.set(program.dataKey, data);
      for (const [at, chunk] of used.entries()) chunks.set(program.chunkKeys[at], chunk);
      programs.set(key, load(program, data, used.flat()));
    }
    return programs.get(key);
  }
  function load(program, data, used) {
    const { claims, requirements, seeded } = program;
    const { imports, body: code } = readImports(program.code);
    const modules = new Map(used.map((module) => [module.id, module]));
    return withoutPrototype({
      code,
      linked: withoutPrototype({ imports, entries: freezeDeeply(program.imports), modules }),
      data,
      claims: claimsOf(program),
      requirements: requirementsOf(program),
      seeded,
      mentionsPromises: mentionsPromises(code + claims + requirements.map(({ holds }) => holds))
    });
  }

  // src/harness/main.ts
  var BATCH_MILLISECONDS = 20;
  var OWN_REALM_MILLISECONDS = 100;
  var realNow = Date.now;
  function start(limits, onLog) {
    installRandom();
    installConsole(freezeDeeply(limits), onLog);
    if (!limits.localTime) keepToUtc();
    stopClock();
    fixLocale(limits.localTime ? {} : { timeZone: "UTC" });
    globalThis.structuredClone = (value) => clone(value);
    lockDown(limits.ownRealm === true);
    let nextPart;
    let locating;
    let unsettled = "";
    function run(requestText) {
      const request = { __proto__: null, ...JSON.parse(requestText) };
      const { inputs, partSize = Infinity } = request;
      const program = programFor(request);
      resetPromises(program.mentionsPromises);
      resetRedefinitions();
      locating = request.locate ? { code: program.code, compiled: false, hasImports: program.linked.imports.length > 0 } : void 0;
      if (locating) {
        throwAgain(program, inputs[0], locating);
        return uncaught(0, 0);
      }
      const attempt2 = prepare(program, request, limits);
      const outcomeOf = (input) => firstUnmet(program.requirements, input, program.data, program.seeded) ?? attempt2(input);
      const until = realNow() + (limits.ownRealm ? OWN_REALM_MILLISECONDS : BATCH_MILLISECONDS);
      let done = 0;
      nextPart = () => {
        let outcomes = outcomeOf(inputs[done++]);
        while (done < inputs.length && realNow() < until) {
          const partIsFull = done % partSize === 0 || outcomes.length >= limits.resultBytes;
          if (partIsFull || !restoreWithinRequest() || mayHavePromises()) {
            return reply(outcomes, "more");
          }
          outcomes += `,${outcomeOf(inputs[done++])}`;
        }
        return reply(outcomes, "ready");
      };
      return nextPart();
    }
    function reply(outcomes, next) {
      const body = `"outcomes":[${outcomes}]`;
      if (!restoreAfterRequest()) return replyText("discard", body);
      if (!mayHavePromises()) return replyText(next, body);
      unsettled = body;
      return null;
    }
    function uncaught(line, column) {
      if (!locating) {
        const outcome = failure("internal", "The sandbox failed. Try again.");
        return replyText("discard", `"outcomes":[{${outcome}}]`);
      }
      unsettled = `"outcomes":[],"place":{${placeOf(locating, line, column)}}`;
      return null;
    }
    function settle() {
      return replyText(restoreAfterRequest() ? "ready" : "discard", unsettled);
    }
    return { run, resume: () => nextPart(), uncaught, settle };
  }
  function replyText(next, body) {
    return `{"next":"${next}",${body}}`;
  }
  return __toCommonJS(main_exports);
})();
return harness.start;
})()
