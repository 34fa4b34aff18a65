// Runs snippets for a host, which is a V8 worker or a reader's browser. The files of this folder
// are joined, in any order, into one function that takes the limits and returns what a
// host calls: run, place and settle.
//
// A reply is a digit and then JSON. The digit tells the host what to do before the next request.
const READY = "0";
const MUST_SETTLE = "1"; // let promise callbacks run, then call settle()
const SPOILED = "2"; // discard this realm

// A batch hands back what it has after this long, so that its deadline can be a short one.
const BATCH_MILLISECONDS = 20;
const limitMessages = limits.messages;
const programs = new Map();
let spoiled = false;

function freezeData(value) {
  if (Object(value) === value) Object.values(Object.freeze(value)).forEach(freezeData);
  return value;
}

function tidy(quickly) {
  spoiled ||= !restorePrototypes(quickly);
}

// The request holds `key` and `inputs`, and may hold:
//   program  what the key stands for, from now on      forget  drop all earlier programs
//   code     edited code, in place of the program's    claims  judge the program's claims
//   watch    names of variables to report              locate  see locate.js
// The reply holds `count` outcomes, for the first inputs. It says whether any of them has an
// `unplaced` error or a `tagged` value, so that the host need not search them.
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
  unplaced = false;
  mayHaveDeferred = false;
  mayHaveRedefined = false;
  locating = undefined;
  if (locate) return throwAgain(program, code, inputs[0]);
  let compiled = request.code === undefined && !watch ? program.compiled : undefined;
  try {
    compiled ??= {
      snippet: compile(program, code, watch),
      defers: DEFERS.test(code + program.claims),
    };
  } catch (thrown) {
    const outcome = `{${failure("syntax_error", wording(thrown), placeLater())}}`;
    return reply(inputs.length, `${inputs.map(() => outcome)}`);
  }
  if (request.code === undefined && !watch) program.compiled = compiled;
  mayHaveDeferred = compiled.defers;
  const until = hostNow() + BATCH_MILLISECONDS;
  let text = "";
  let count = 0;
  do {
    const outcome = attempt(program, compiled.snippet, code, inputs[count], request);
    tidy(true);
    text += `${count++ ? ",{" : "{"}${outcome}${logs && `,"logs":[${logs}]`}}`;
  } while (
    count < inputs.length &&
    !(spoiled || mayHaveDeferred || text.length > limits.resultBytes || hostNow() > until)
  );
  return reply(count, text);
}

function reply(count, outcomes) {
  tidy();
  const next = spoiled ? SPOILED : mayHaveDeferred ? MUST_SETTLE : READY;
  const header = `"count":${count},"unplaced":${unplaced},"tagged":${tagged}`;
  return `${next}{${header},"outcomes":[${outcomes}]}`;
}

function settle() {
  tidy();
  return spoiled ? SPOILED : READY;
}

function start() {
  installRandom();
  installConsole();
  fixDates();
  fixLocale();
  globalThis.structuredClone = (value) => clone(value);
  lockDown();
  return { run, place, settle };
}
