// The host's clock, time zone and locale never show: it is always the start of 1970, in US English,
// and in UTC unless a check asks for another zone.
import { withoutPrototype } from "./objects";

const LOCALE = "en-US";

type Adjust = (args: unknown[]) => unknown[];

// Empty in an engine that lacks Temporal.
function temporal(): object {
  return Reflect.get(globalThis as object, "Temporal") ?? {};
}

// Replaces a constructor with one that adjusts its arguments first. `call` stands in for it
// where it is called without `new`.
function adjustConstructor(owner: object, name: string, adjust: Adjust, call?: () => unknown) {
  const original = Reflect.get(owner, name);
  // With a prototype, anything that a snippet added to Object.prototype would be a trap.
  const traps = withoutPrototype<ProxyHandler<() => unknown>>({
    construct: (target, args, newTarget) => Reflect.construct(target, adjust(args), newTarget),
    // Called without its `this`, on which Intl.NumberFormat would leave a hidden property.
    apply: call ?? ((target, _, args) => Reflect.apply(target, undefined, adjust(args))),
  });
  const adjusted = new Proxy(original, traps);
  original.prototype.constructor = adjusted;
  Reflect.set(owner, name, adjusted);
}

function adjustMethod(owner: object, name: string, adjust: Adjust) {
  const original = Reflect.get(owner, name);
  Reflect.set(owner, name, function (this: unknown, ...args: unknown[]) {
    return Reflect.apply(original, this, adjust(args));
  });
}

export function keepToUtc() {
  const { prototype, parse, UTC } = Date;
  for (const name of Object.getOwnPropertyNames(prototype)) {
    if (/^[gs]etUTC/.test(name)) {
      Reflect.set(prototype, name.replace("UTC", ""), Reflect.get(prototype, name));
    }
  }
  Reflect.deleteProperty(prototype, "getYear");
  Reflect.deleteProperty(prototype, "setYear");
  const worded = (layout: string) =>
    function (this: Date) {
      return this.toUTCString().replace(/(\w+), (\d+) (\w+) (\S+) (\S+) GMT/, layout);
    };
  const time = "$5 GMT+0000 (Coordinated Universal Time)";
  prototype.toDateString = worded("$1 $3 $2 $4");
  prototype.toTimeString = worded(time);
  prototype.toString = worded(`$1 $3 $2 $4 ${time}`);
  prototype.getTimezoneOffset = function (this: Date) {
    return Number.isNaN(this.getTime()) ? Number.NaN : 0;
  };
  Date.parse = (value) => {
    const text = String(value);
    const zoned = /\dZ$|\b(Z|UTC?|GMT|[ECMP][SD]T)\b|:\d\d(\.\d+)?\s*[+-]\d|^\d{4}(-\d\d){0,2}$/i;
    return parse(zoned.test(text) ? text : text + (/\dT\d/.test(text) ? "Z" : " UTC"));
  };
  const instant: Adjust = (args) => {
    if (args.length > 1) return [UTC(...(args as Parameters<typeof UTC>))];
    return typeof args[0] === "string" ? [Date.parse(args[0])] : args;
  };
  adjustConstructor(globalThis, "Date", instant);
}

export function stopClock() {
  Date.now = () => 0;
  // This also has the engine read its time zone, while the worker may still open files.
  const start = String(new Date(0));
  adjustConstructor(
    globalThis,
    "Date",
    (args) => (args.length ? args : [0]),
    () => start,
  );
  Reflect.deleteProperty(temporal(), "Now");
}

export function fixLocale(zone: { timeZone?: string }) {
  // LOCALE goes last, so that a locale that the engine lacks does not fall back to the host's.
  const localised: Adjust = ([locales, options]) => [[locales ?? [], LOCALE].flat(), options];
  const zoned: Adjust = ([locales, options]) =>
    localised([locales, { ...zone, ...(options as object) }]);
  const formats = Intl.DateTimeFormat.prototype;
  const format = Object.getOwnPropertyDescriptor(formats, "format")?.get;
  Object.defineProperty(formats, "format", {
    get() {
      const bound = format?.call(this);
      return (date = 0) => bound(date);
    },
  });
  adjustMethod(formats, "formatToParts", ([date = 0]) => [date]);
  for (const name of Object.getOwnPropertyNames(Intl)) {
    if (Reflect.get(Intl, name).supportedLocalesOf) {
      adjustConstructor(Intl, name, name === "DateTimeFormat" ? zoned : localised);
    }
  }
  const temporalTypes = Object.getOwnPropertyNames(temporal()).map((name) =>
    Reflect.get(temporal(), name),
  );
  for (const type of [Number, BigInt, String, Date, ...temporalTypes]) {
    const adjust = type === Date || type.name === "Instant" ? zoned : localised;
    for (const name of Object.getOwnPropertyNames(type.prototype)) {
      if (name.startsWith("toLocale")) adjustMethod(type.prototype, name, adjust);
    }
  }
  adjustMethod(String.prototype, "localeCompare", ([other, ...rest]) => [
    other,
    ...localised(rest),
  ]);
}
