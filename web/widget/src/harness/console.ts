// Captures console output as lines of text, within the limits.
import { clip, inspect, LINE_LENGTH } from "./inspect";
import type { Limits, LogListener } from "./protocol";

// JSON strings with commas between. A snippet could get hold of a list, through Array.prototype.
let logs = "";
let lineCount = 0;

export function clearLogs() {
  logs = "";
  lineCount = 0;
}

export function capturedLogs(): string {
  return logs;
}

// Fills in a first value such as "%s is %d" from the others, as browsers do.
function logLine(values: unknown[]): string {
  if (typeof values[0] === "string" && values.length > 1) {
    const template = values.shift() as string;
    const fill = (mark: string) => {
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

export function installConsole(limits: Limits, listener?: LogListener) {
  function log(...values: unknown[]) {
    if (lineCount > limits.logLines) return;
    const line = lineCount === limits.logLines ? limits.messages.logs : logLine(values);
    const json = JSON.stringify(line);
    logs += `${logs && ","}${json}`;
    listener?.(json, lineCount === 0);
    lineCount++;
  }
  const console: Record<string, unknown> = {
    assert: (holds: unknown, ...values: unknown[]) =>
      holds ? undefined : log("Assertion failed:", ...values),
  };
  for (const name of "log info warn error debug table dir trace group".split(" ")) {
    console[name] = log;
  }
  for (const name of "groupCollapsed groupEnd time timeEnd timeLog count clear".split(" ")) {
    console[name] = () => {};
  }
  Object.assign(globalThis, { console });
}
