// One run of a snippet, from its input to its outcome as JSON.

const NO_RETURN =
  "The snippet gave no result. End it with `return { answer };`. " +
  "If it is a whole function, keep only what is between the braces.";
const CANNOT_SHOW = "The snippet threw a value that cannot be shown.";

// `watched` names variables whose last values the caller wants to see.
function compile(program, code, watched) {
  const peeks = watched ? `arguments[2]([${watched.map((name) => `() => ${name}`)}]);` : "";
  // In an example without data, the name is free for the snippet's own use.
  const parameters = Object.keys(program.data).length ? "input, data" : "input";
  return NativeFunction(parameters, `"use strict";${peeks}\n${code}\n//# sourceURL=${SOURCE_NAME}`);
}

function startRun(program, input) {
  logs = "";
  logCount = 0;
  reseed(program.seeded ? input.seed : 0);
  /^/.test(""); // RegExp.$1 and its kin remember the last match.
}

function peekAt(peek) {
  try {
    const value = peek();
    return typeof value === "function" ? null : encode(value, 4000);
  } catch (fault) {
    return fault instanceof Unencodable ? JSON.stringify(clip(inspect(peek(), 80), 120)) : null;
  }
}

// An outcome's JSON, less its braces. Keys with their usual values are left out.
function attempt(program, snippet, code, input, { claims, watch }) {
  const inputText = claims && encode(input);
  let peeks = [];
  startRun(program, input);
  try {
    const value = watch
      ? snippet(input, program.data, (found) => (peeks = found))
      : snippet(input, program.data);
    if (value === undefined) return failure("invalid_result", NO_RETURN);
    const result = encode(value, limits.resultBytes);
    let text = `"result":${result}`;
    if (watch) text += `,"values":${encode(peeks.map((peek) => peekAt(peek)))}`;
    if (claims) {
      tidy(true);
      const kept = logs;
      text += `,"claims":${encode(judge(program, inputText, result))}`;
      logs = kept;
    }
    return text;
  } catch (thrown) {
    tidy(true);
    try {
      return thrown instanceof Unencodable
        ? describeUnencodable(thrown)
        : describeThrown(thrown, code);
    } catch {
      return failure("threw", CANNOT_SHOW, UNPLACED);
    }
  }
}
