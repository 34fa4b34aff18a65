// One run of a snippet, from its input to its outcome as JSON.
import { judge } from "./claims";
import { capturedLogs } from "./console";
import { encode, Unencodable } from "./encode";
import { describeThrown, describeUnencodable, failure, UNLOCATED, wording } from "./errors";
import { clip, inspect } from "./inspect";
import type { Loaded } from "./programs";
import type { Input, Limits, Request } from "./protocol";
import { restoreWithinRequest } from "./prototypes";
import { compile, type Peek, type Snippet, startRun } from "./snippet";

const NO_RETURN =
  "The snippet gave no result. End it with `return { answer };`. " +
  "If it is a whole function, keep only what is between the braces.";
const CANNOT_SHOW = "The snippet threw a value that cannot be shown.";
const WATCHED_VALUE_BYTES = 4000;

// Compiles the snippet, and gives the function from an input to its outcome.
export function prepare(program: Loaded, request: Request, limits: Limits) {
  try {
    const snippet = snippetOf(program, request.watch);
    return (input: Input) => attempt(program, snippet, input, request, limits);
  } catch (thrown) {
    const outcome = `{${failure("syntax_error", wording(thrown), UNLOCATED)}}`;
    return () => outcome;
  }
}

function snippetOf(program: Loaded, watched?: string[]): Snippet {
  if (watched) return compile(program, watched);
  program.snippet ??= compile(program);
  return program.snippet;
}

function attempt(
  program: Loaded,
  snippet: Snippet,
  input: Input,
  { claims, watch }: Request,
  limits: Limits,
): string {
  // Copied now, since the snippet may change it.
  const inputText = claims ? encode(input) : "";
  let peeks: Peek[] = [];
  startRun(input, program.seeded);
  try {
    const value = watch
      ? snippet(input, program.data, (found) => (peeks = found))
      : snippet(input, program.data);
    if (value === undefined) return `{${withLogs(failure("invalid_result", NO_RETURN))}}`;
    const result = encode(value, limits.resultBytes);
    let fields = `"result":${result}`;
    if (watch) fields += `,"values":${encode(peeks.map((peek) => watchedValue(peek)))}`;
    if (!claims) return `{${withLogs(fields)}}`;
    // The logs are taken first, so that a claim cannot add to them.
    fields = withLogs(fields);
    return `{${fields},"claims":${encode(judge(program.claims, inputText, result, program.data))}}`;
  } catch (thrown) {
    restoreWithinRequest();
    return `{${withLogs(describe(thrown, program, limits))}}`;
  }
}

function withLogs(fields: string): string {
  const logs = capturedLogs();
  return logs ? `${fields},"logs":[${logs}]` : fields;
}

function describe(thrown: unknown, program: Loaded, limits: Limits): string {
  try {
    return thrown instanceof Unencodable
      ? describeUnencodable(thrown, limits)
      : describeThrown(thrown, program, limits);
  } catch {
    return failure("threw", CANNOT_SHOW, UNLOCATED);
  }
}

// A variable's value as JSON, or null if it is a function or was never set.
function watchedValue(peek: Peek): string | null {
  try {
    const value = peek();
    return typeof value === "function" ? null : encode(value, WATCHED_VALUE_BYTES);
  } catch (fault) {
    return fault instanceof Unencodable ? JSON.stringify(clip(inspect(peek(), 80), 120)) : null;
  }
}
