// Runs snippets for a host, which is a V8 worker or a reader's browser. The files of this folder
// are joined, in any order, into one function that takes the limits and returns what a
// host calls: run, resume, place and settle.
//
// A reply is a digit and then JSON. The digit tells the host what to do before the next request.
const READY = "0";
const MUST_SETTLE = "1"; // let promise callbacks run, then call settle()
const SPOILED = "2"; // discard this realm
const MORE = "3"; // nothing, but resume() would give further outcomes

// A batch hands back what it has after this long, so that its deadline can be a short one.
const BATCH_MILLISECONDS = 20;
const limitMessages = limits.messages;
const programs = new Map();
const datasets = new Map();
let spoiled = false;
let resume;

function tidy(quickly) {
  spoiled ||= !restorePrototypes(quickly);
}

// The request holds `key` and `inputs`, and may hold:
//   program  what the key stands for, from now on      forget  drop all earlier programs
//   claims  judge the program's claims
//   watch    names of variables to report              locate  see locate.js
//   partSize the most outcomes in one reply
// A reply holds `outcomes` for the next inputs, and says whether any has a `tagged` value.
function run(requestText) {
  // With no prototype, a getter that a snippet adds to Object.prototype is never handed these.
  const request = { __proto__: null, ...JSON.parse(requestText) };
  if (request.program) {
    const { dataKey, tables } = request.program;
    const data = tables ? freezeDeeply(tables) : datasets.get(dataKey);
    if (request.forget) {
      programs.clear();
      datasets.clear();
    }
    datasets.set(dataKey, data);
    programs.set(request.key, { __proto__: null, ...request.program, data });
  }
  const program = programs.get(request.key);
  const { inputs, locate, watch, partSize = Infinity } = request;
  const code = program.code;
  tagged = false;
  mayHaveDeferred = false;
  mayHaveRedefined = false;
  locating = undefined;
  if (locate) return throwAgain(program, code, inputs[0]);
  let compiled = !watch ? program.compiled : undefined;
  try {
    compiled ??= {
      snippet: compile(program, code, watch),
      defers: DEFERS.test(code + program.claims),
    };
  } catch (thrown) {
    const outcome = `{${failure("syntax_error", wording(thrown), UNPLACED)}}`;
    return reply(`${inputs.map(() => outcome)}`);
  }
  if (!watch) program.compiled = compiled;
  mayHaveDeferred = compiled.defers;
  const until = hostNow() + BATCH_MILLISECONDS;
  let done = 0;
  resume = () => {
    let text = "";
    let more;
    do {
      const outcome = attempt(program, compiled.snippet, code, inputs[done++], request);
      text += `${text && ","}{${outcome}${logs && `,"logs":[${logs}]`}}`;
      more = done < inputs.length && hostNow() < until;
      if (more) tidy(true);
    } while (
      more &&
      !spoiled &&
      !mayHaveDeferred &&
      done % partSize &&
      text.length < limits.resultBytes
    );
    return reply(text, more);
  };
  return resume();
}

function reply(outcomes, more) {
  tidy();
  const next = spoiled ? SPOILED : mayHaveDeferred ? MUST_SETTLE : more ? MORE : READY;
  return `${next}{"tagged":${tagged},"outcomes":[${outcomes}]}`;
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
  return { run, resume: () => resume(), place, settle };
}
