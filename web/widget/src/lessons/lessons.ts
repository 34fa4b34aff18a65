// What only a lesson needs, loaded on first use.
export { exercise } from "./exercise";
export { followInProse } from "./values";
