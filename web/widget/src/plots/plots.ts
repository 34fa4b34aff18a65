// Loaded on first use.
export { declaredPlots } from "./declared";
export { sweepPanel } from "./sweep";
