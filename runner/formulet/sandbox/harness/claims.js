// Evaluates an example's claims about a result.

// Zero has no size for a relative tolerance to work on.
const ROUNDING_AT_ZERO = 1e-12;

function claimHelpers({ rtol, atol }) {
  const close = (a, b) => {
    if (Array.isArray(a) && Array.isArray(b)) {
      return a.length === b.length && a.every((item, i) => close(item, b[i]));
    }
    if (![a, b].every((x) => typeof x === "number" || typeof x === "bigint")) {
      throw new TypeError(`Expected two numbers, got ${inspect(a, 40)} and ${inspect(b, 40)}`);
    }
    const [x, y] = [Number(a), Number(b)];
    const gap = Math.abs(x - y);
    const floor = x === 0 || y === 0 ? Math.max(atol, ROUNDING_AT_ZERO) : atol;
    return x === y || (gap < Infinity && gap <= floor + rtol * Math.max(Math.abs(x), Math.abs(y)));
  };
  const atMost = (a, b) => {
    if (Array.isArray(a) || Array.isArray(b))
      throw new TypeError("atMost takes numbers, not lists");
    return close(a, b) || a <= b;
  };
  return freezeDeeply([close, atMost]);
}

function compileClaims({ claims, tolerance }) {
  const helpers = claimHelpers(tolerance);
  return claims.map((holds) => {
    let claim;
    return (input, result, data) => {
      const body = `"use strict"; return (${holds.replace(/;\s*$/, "")}\n)`;
      claim ??= NativeFunction("input", "result", "data", "close", "atMost", body);
      return claim(input, result, data, ...helpers);
    };
  });
}

// For each claim: true, false, or why it could not be decided.
function judge(program, inputText, resultText) {
  program.judges ??= compileClaims(program);
  return program.judges.map((claim) => {
    try {
      // Fresh copies: the snippet, or an earlier claim, may have sorted a list in place.
      const result = tagged ? decode(resultText) : JSON.parse(resultText);
      const holds = claim(JSON.parse(inputText), result, program.data);
      return typeof holds === "boolean"
        ? holds
        : `It gave ${clip(inspect(holds))}, not true or false.`;
    } catch (thrown) {
      return wording(thrown);
    }
  });
}
