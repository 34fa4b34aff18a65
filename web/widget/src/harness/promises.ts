// A promise's callbacks run after the snippet has returned, and the host has to wait for them.
// That wait is slow, so it is made only for a request that came near a way to make a promise.

let possible = false;

export function mentionsPromises(source: string): boolean {
  return /async|import/.test(source);
}

export function resetPromises(mentioned: boolean) {
  possible = mentioned;
}

export function expectPromises() {
  possible = true;
}

export function mayHavePromises(): boolean {
  return possible;
}
