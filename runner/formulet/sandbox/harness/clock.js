// The host's clock, time zone and locale never show: it is always the start of 1970, in UTC
// and in US English.

const hostNow = Date.now;
const LOCALE = "en-US";

// Replaces a constructor with one that adjusts its arguments first.
function adjustConstructor(owner, name, adjust, call) {
  const original = owner[name];
  const adjusted = new Proxy(original, {
    __proto__: null, // Or anything added to Object.prototype would be a trap.
    construct: (target, args, newTarget) => Reflect.construct(target, adjust(args), newTarget),
    // Without its `this`, on which Intl.NumberFormat would leave a hidden property.
    apply: call ?? ((target, _, args) => Reflect.apply(target, undefined, adjust(args))),
  });
  original.prototype.constructor = adjusted;
  owner[name] = adjusted;
}

function adjustMethod(owner, name, adjust) {
  const original = owner[name];
  owner[name] = function (...args) {
    return Reflect.apply(original, this, adjust(args));
  };
}

function fixDates() {
  const { prototype, parse, UTC } = Date;
  for (const name of Object.getOwnPropertyNames(prototype)) {
    if (/^[gs]etUTC/.test(name)) prototype[name.replace("UTC", "")] = prototype[name];
  }
  delete prototype.getYear;
  delete prototype.setYear;
  const worded = (layout) =>
    function () {
      return this.toUTCString().replace(/(\w+), (\d+) (\w+) (\S+) (\S+) GMT/, layout);
    };
  const time = "$5 GMT+0000 (Coordinated Universal Time)";
  prototype.toDateString = worded("$1 $3 $2 $4");
  prototype.toTimeString = worded(time);
  prototype.toString = worded(`$1 $3 $2 $4 ${time}`);
  prototype.getTimezoneOffset = () => 0;
  Date.now = () => 0;
  Date.parse = (value) => {
    const text = String(value);
    const zoned = /\dZ$|\b(Z|UTC?|GMT|[ECMP][SD]T)\b|:\d\d(\.\d+)?\s*[+-]\d|^\d{4}(-\d\d){0,2}$/i;
    return parse(zoned.test(text) ? text : text + (/\dT\d/.test(text) ? "Z" : " UTC"));
  };
  const instant = (args) => {
    if (args.length !== 1) return [args.length ? UTC(...args) : 0];
    return typeof args[0] === "string" ? [Date.parse(args[0])] : args;
  };
  adjustConstructor(globalThis, "Date", instant, () => String(new Date()));
  delete globalThis.Temporal?.Now;
}

function fixLocale() {
  // Ours goes last, so that a locale that the engine lacks does not fall back to the host's.
  const localised = ([locales, options]) => [[locales ?? [], LOCALE].flat(), options];
  const zoned = ([locales, options]) => localised([locales, { timeZone: "UTC", ...options }]);
  const formats = Intl.DateTimeFormat.prototype;
  const format = Object.getOwnPropertyDescriptor(formats, "format").get;
  Object.defineProperty(formats, "format", {
    get() {
      const bound = format.call(this);
      return (date = 0) => bound(date);
    },
  });
  adjustMethod(formats, "formatToParts", ([date = 0]) => [date]);
  for (const name of Object.getOwnPropertyNames(Intl)) {
    if (Intl[name].supportedLocalesOf) {
      adjustConstructor(Intl, name, name === "DateTimeFormat" ? zoned : localised);
    }
  }
  const temporal = Object.getOwnPropertyNames(globalThis.Temporal ?? {}).map((n) => Temporal[n]);
  for (const type of [Number, BigInt, String, Date, ...temporal]) {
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
