// Runs snippets for a host, which is a V8 worker or a reader's browser. The files of this folder
// are joined, in any order, into one function that takes the limits and returns { run, settle }.
//
// A reply is a digit and then JSON. The digit tells the host what to do before the next request.
const READY = "0";
const MUST_SETTLE = "1"; // let promise callbacks run, then call settle()
const SPOILED = "2"; // discard this realm

// A batch hands back what it has after this long, so that its deadline can be a short one.
const BATCH_MILLISECONDS = 20;
const NO_RETURN =
  "The snippet gave no result. End it with `return { answer };`. " +
  "If it is a whole function, keep only what is between the braces.";
const limitMessages = limits.messages;
const programs = new Map();
let spoiled = false;

function freezeData(value) {
  if (Object(value) === value) Object.values(Object.freeze(value)).forEach(freezeData);
  return value;
}

// `watched` names variables whose last values the caller wants to see.
function compile(program, code, watched) {
  const peeks = watched ? `arguments[2]([${watched.map((name) => `() => ${name}`)}]);` : "";
  // In an example without data, the name is free for the snippet's own use.
  const parameters = Object.keys(program.data).length ? "input, data" : "input";
  return NativeFunction(parameters, `"use strict";${peeks}\n${code}\n//# sourceURL=${SOURCE_NAME}`);
}

function startRun(program, input) {
  logs = [];
  reseed(program.seeded ? input.seed : 0);
  /^/.test(""); // RegExp.$1 and its kin remember the last match.
}

function tidy() {
  spoiled ||= !restorePrototypes();
}

function peekAt(peeks) {
  return peeks.map((peek) => {
    try {
      const value = peek();
      return typeof value === "function" ? null : encode(value, 4000);
    } catch (fault) {
      return fault instanceof Unencodable ? JSON.stringify(clip(inspect(peek(), 80), 120)) : null;
    }
  });
}

// An outcome as JSON, less its closing brace. Keys with their usual values are left out.
function attempt(program, snippet, code, input, request) {
  const inputText = request.claims && encode(input, Infinity);
  let peeks = [];
  startRun(program, input);
  try {
    const value = request.watch
      ? snippet(input, program.data, (found) => (peeks = found))
      : snippet(input, program.data);
    if (value === undefined) {
      return `{"status":"invalid_result","error":{"message":"${NO_RETURN}"}`;
    }
    const result = encode(value, limits.resultBytes);
    let text = `{"result":${result}`;
    if (request.watch) text += `,"values":${JSON.stringify(peekAt(peeks))}`;
    if (request.claims) {
      tidy();
      const kept = logs.slice();
      text += `,"claims":${JSON.stringify(judge(program, inputText, result))}`;
      logs = kept;
    }
    return text;
  } catch (thrown) {
    tidy();
    return JSON.stringify(describeSafely(thrown, code)).slice(0, -1);
  }
}

function describeSafely(thrown, code) {
  try {
    return thrown instanceof Unencodable
      ? describeUnencodable(thrown)
      : describeThrown(thrown, code);
  } catch {
    return {
      status: "threw",
      error: { message: "The snippet threw a value that cannot be shown." },
    };
  }
}

// The request holds `key` and `inputs`, and may hold:
//   program  what the key stands for, from now on      forget  drop all earlier programs
//   code     edited code, in place of the program's    claims  judge the program's claims
//   watch    names of variables to report              locate  see below
function run(requestText) {
  // With no prototype, a getter that a snippet adds to Object.prototype is never handed these.
  const request = { __proto__: null, ...JSON.parse(requestText) };
  if (request.forget) programs.clear();
  if (request.program) {
    freezeData(request.program.data);
    programs.set(request.key, { __proto__: null, ...request.program });
  }
  const program = programs.get(request.key);
  const { inputs, locate, watch } = request;
  const code = request.code ?? program.code;
  tagged = false;
  mayHaveDeferred = false;
  if (locate) {
    // Syntax errors and thrown non-errors have no stack. Left uncaught, the host reports where.
    startRun(program, inputs[0]);
    compile(program, code)(inputs[0], program.data);
    return `${MUST_SETTLE}{}`;
  }
  let compiled = request.code === undefined && !watch ? program.compiled : undefined;
  try {
    compiled ??= {
      snippet: compile(program, code, watch),
      defers: DEFERS.test(code + program.claims),
    };
  } catch (thrown) {
    const outcome = JSON.stringify({ status: "syntax_error", error: { message: wording(thrown) } });
    return `${READY}{"outcomes":[${inputs.map(() => outcome)}]}`;
  }
  if (request.code === undefined && !watch) program.compiled = compiled;
  mayHaveDeferred = compiled.defers;
  const until = hostNow() + BATCH_MILLISECONDS;
  let text = "";
  for (let i = 0; i < inputs.length; i++) {
    const outcome = attempt(program, compiled.snippet, code, inputs[i], request);
    tidy();
    text += `${i ? "," : ""}${outcome}${logs.length ? `,"logs":${JSON.stringify(logs)}` : ""}}`;
    if (spoiled || mayHaveDeferred || text.length > limits.resultBytes || hostNow() > until) break;
  }
  logs = [];
  const next = spoiled ? SPOILED : mayHaveDeferred ? MUST_SETTLE : READY;
  return `${next}{"tagged":${tagged},"outcomes":[${text}]}`;
}

function settle() {
  tidy();
  return spoiled ? SPOILED : READY;
}

function start() {
  logLimit = limits.logLines;
  installRandom();
  installConsole();
  fixDates();
  fixLocale();
  globalThis.structuredClone = (value) => clone(value);
  lockDown();
  return { run, settle };
}
