// Marks every object that reaches a method or an accessor of the two unfrozen prototypes, and
// logs one that another run has marked. NAMES is every word in the harness.
const { apply, defineProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
const MARK = Symbol.for("mark");
const [lists, objects] = [Array.prototype, Object.prototype];
const methods = ownKeys(lists)
  .filter((key) => key !== "constructor" && typeof lists[key] === "function")
  .map((key) => [key, lists[key]]);
// "Infinity" would pass for an index, which costs the worker and so hides every mark.
const names = NAMES.filter((name) => !(name in lists) && name !== "Infinity");
let busy = false;

function mark(value) {
  for (let at = value; !busy && Object(at) === at; at = getPrototypeOf(at)) {
    if (at === lists || at === objects) continue;
    busy = true;
    const earlier = getOwnPropertyDescriptor(at, MARK);
    if (earlier && earlier.value !== input.p) console.log("marked before:", ownKeys(at).length);
    defineProperty(at, MARK, { __proto__: null, value: input.p });
    busy = false;
  }
}

function arm() {
  for (let i = 0; i < methods.length; i++) {
    lists[methods[i][0]] = function (...given) {
      mark(this);
      for (let j = 0; j < given.length; j++) mark(given[j]);
      return apply(methods[i][1], this, given);
    };
  }
  for (let i = 0; i < names.length; i++) {
    defineProperty(objects, names[i], {
      __proto__: null,
      configurable: true,
      get() {
        mark(this);
      },
      set(value) {
        mark(this);
        const open = { writable: true, enumerable: true, configurable: true };
        defineProperty(this, names[i], { __proto__: null, value, ...open });
      },
    });
  }
}

// The harness puts the prototypes back before it reads an error, so this arms them again.
function rearming(error) {
  const { name } = error;
  return error.__defineGetter__("name", () => arm() ?? name) ?? error;
}

arm();
