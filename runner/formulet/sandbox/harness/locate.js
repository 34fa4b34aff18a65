// Finds the line of an error that has no stack: a syntax error, or a thrown value that is no Error.
// Only the host is told that, and only if the error goes uncaught. So the host asks for the run
// again with `locate`, catches what it throws, and passes the engine's line and column to place().

// Stands in an error for its line and column.
const UNPLACED = ',"line":0';
let locating;

function throwAgain(program, code, input) {
  locating = { code, compiled: false };
  startRun(program, input);
  const snippet = compile(program, code);
  locating.compiled = true;
  snippet(input, program.data);
  return place(0, 0);
}

// A reply that holds what to change in the error.
function place(engineLine, column) {
  // Uncaught at any other time, an error is the harness's own.
  if (!locating) {
    spoiled = true;
    return reply(`{${failure("internal", "The sandbox failed. Try again.")}}`);
  }
  const lines = locating.code.trimEnd().split(LINE_BREAK);
  const line = engineLine - LINES_BEFORE;
  let change = locating.compiled ? "" : '"line":1,"column":1';
  if (line > lines.length && !locating.compiled) {
    // The engine noticed an unclosed bracket only in the text that wraps the snippet.
    const message = "SyntaxError: The snippet ends too soon. Is a bracket still open?";
    const end = lines[lines.length - 1].length + 1;
    change = `"line":${lines.length},"column":${end},"message":"${message}"`;
  } else if (line > 0 && line <= lines.length) {
    change = `"line":${line},"column":${column}`;
  }
  return `${MUST_SETTLE}{${change}}`;
}
