// Stands in for the globals of a browser where still.ts runs.
import { parseHTML } from "linkedom/worker";

export const { document } = parseHTML("<!doctype html><html><body></body></html>");
