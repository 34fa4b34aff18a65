// Halves of characters, which JSON cannot carry. Firefox has the methods for this only from 119.

const HAS_METHODS = "isWellFormed" in String.prototype;

export function wellFormed(text: string): string {
  return HAS_METHODS ? text.toWellFormed() : text.replace(/\p{Surrogate}/gu, "\ufffd");
}

export function isWellFormed(text: string): boolean {
  return HAS_METHODS ? text.isWellFormed() : wellFormed(text) === text;
}
