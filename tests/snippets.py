"""Snippets with what each must give. The server's workers and the browser are both held to them."""

# Code, and its result as JSON.
RESULTS = [
    ("const counts = new Map(); counts.get = () => 2; return counts.get()", "2"),
    (
        "const f = () => 1; f.bind = 3; const i = [].values(); i.next = 4; return f.bind + i.next",
        "7",
    ),
    ("Math.sign = Math.sign || null; Math.half = 0.5; return Math.half", "0.5"),
    ("Number.prototype.twice = function () { return 2 * this }; return (4).twice()", "8"),
    ("return Number.isNaN(new Date(NaN).getTimezoneOffset())", "true"),
    ("return 2 // the end", "2"),
    ("let i = 4, t = 0; while (i-->0) t += i; return t", "6"),
    (
        'const seen = {}; seen.constructor = 2; seen["toString"] = 3; return seen',
        '{"constructor":2,"toString":3}',
    ),
    ('const e = new RangeError("m"); e.name = "N"; e.message = "z"; return `${e}`', '"N: z"'),
    ("function P() {} P.prototype.toString = () => 'p'; return `${new P()}`", '"p"'),
    (
        "function E() {} E.prototype = Object.create(Error.prototype); E.prototype.constructor = E; return new E().constructor === E",
        "true",
    ),
    ("const f = () => 1; f.toString = () => 'f'; return `${f}`", '"f"'),
    ("const a = [1]; a.keys = 5; return a.keys", "5"),
    ("Array.prototype.last = function () { return this.at(-1) }; return [1, 2].last()", "2"),
    (
        "class A { #x = 2; static of() { return new A() } get x() { return this.#x } } return A.of().x",
        "2",
    ),
    ("return [...function* () { yield 1; yield 2 }().map((x) => x * 2)]", "[2,4]"),
    (
        "return Object.groupBy([1, 2, 3], (x) => (x % 2 ? 'odd' : 'even'))",
        '{"odd":[1,3],"even":[2]}',
    ),
    (
        "const m = [[1], new Map([[1, 2]])], c = structuredClone(m); c[0][0] = 9; return [m[0], c[1].get(1)]",
        "[[1],2]",
    ),
    ("const data = [3]; return data", "[3]"),
    ("const x = 4; return [eval('x + 1'), Function('return 6')()]", "[5,6]"),
    ('/(b+)/.test("abbc"); return RegExp.$1', '"bb"'),
    ('const δ = 2; return { "Gentú 𝛆": δ }', '{"Gentú 𝛆":2}'),
    ("return [Math.random(), Math.random()]", "[0.8444218515250481,0.7579544029403025]"),
    (
        "return [Date.now(), +new Date(), new Date(2020, 0, 2).getHours(), +new Date('1970-01-01T01:00'), +new Date('Jan 1 1970 02:00')]",
        "[0,0,0,3600000,7200000]",
    ),
    (
        "return String(new Date(2020, 1, 3))",
        '"Mon Feb 03 2020 00:00:00 GMT+0000 (Coordinated Universal Time)"',
    ),
    (
        "return [(1234.5).toLocaleString(), (1234.5).toLocaleString('de'), new Intl.NumberFormat('zz').format(0.5), 'ä'.localeCompare('z')]",
        '["1,234.5","1.234,5","0.5",-1]',
    ),
    (
        "const f = new Intl.DateTimeFormat(); return [f.format(), f.resolvedOptions().timeZone, new Date(0).toLocaleTimeString('en-GB')]",
        '["1/1/1970","UTC","00:00:00"]',
    ),
    (
        "return [1 / 0, -1 / 0, 0 / 0, -0]",
        '[{"$number":"Infinity"},{"$number":"-Infinity"},{"$number":"NaN"},-0.0]',
    ),
    (
        "return [3n ** 50n, 2 ** 60, 5e-324]",
        '[{"$bigint":"717897987691852588770249"},1.152921504606847e18,5e-324]',
    ),
    (
        "return { gap: undefined, holes: [, null] }",
        '{"gap":{"$undefined":true},"holes":[{"$undefined":true},null]}',
    ),
    ("return [new Float32Array([0.25]), new Int8Array([-1])]", "[[0.25],[-1]]"),
    ("return { $number: 'NaN', $$bigint: 1, $x: 2 }", '{"$$number":"NaN","$$$bigint":1,"$x":2}'),
    ("return { ['__proto__']: 1, toJSON: 2 }", '{"__proto__":1,"toJSON":2}'),
    (
        """return ['{"$number":"-0.0"}', { $number: '1' }, -0]""",
        r'["{\"$number\":\"-0.0\"}",{"$$number":"1"},-0.0]',
    ),
    ("let n = 0; return { get a() { return n++ ? NaN : 1 }, b: n }", '{"a":1,"b":0}'),
    ("Object.prototype.extra = () => 1; return { a: [{}] }", '{"a":[{}]}'),
    ("Object.prototype.toJSON = () => 'other'; return { a: [1] }", '{"a":[1]}'),
    ("class A { x = 1; toJSON() { return 2 } } return [new A()]", '[{"x":1}]'),
    ("class L extends Array { toJSON() { return 2 } } return L.of(1)", "[1]"),
    ("const shared = [1]; return [shared, shared]", "[[1],[1]]"),
    ("Promise.reject(new Error('late')); return 1", "1"),
    ("return null", "null"),
    (
        "return Object.defineProperty({}, 'a', { enumerable: true, get: Function('return arguments.callee.caller') })",
        '{"a":null}',
    ),
    ("return 'costs $5'", '"costs $5"'),
    ("return [...new Intl.Segmenter().segment('e\\u0301a')].length", "2"),
    (
        "return [0.5, -0, NaN].map((last) => [...Array(20).fill(1), last])",
        str([[1] * 20 + [last] for last in (0.5, -0.0, {"$number": "NaN"})]).replace("'", '"'),
    ),
    (
        "return 'setTimeout fetch XMLHttpRequest WebSocket importScripts postMessage self indexedDB caches navigator performance process require WebAssembly Atomics SharedArrayBuffer __TimerManager __timer_manager limits programs harness startHarness'.split(' ').filter((name) => eval(`typeof ${name}`) !== 'undefined')",
        "[]",
    ),
]

# Code, its status, part of its message, and its line.
ERRORS = [
    ("let a;\n\nreturn nothing;", "threw", "nothing is not defined", 3),
    ("let a;\r\nreturn a.b;", "threw", "TypeError", 2),
    ("let a;\nlet b = ];", "syntax_error", "SyntaxError", 2),
    ("if (true) {\nreturn 1\n", "syntax_error", "ends too soon", 2),
    ("if (true) {\r\rreturn 1", "syntax_error", "ends too soon", 3),
    ("let a;\nreturn 1;\n}\n", "syntax_error", "has no { to close", 3),
    ("if (true) {\n}}\n// a } here\nreturn { y: '}' };", "syntax_error", "has no { to close", 2),
    ("// }\nreturn (", "syntax_error", "ends too soon", 2),
    ("return 2 }); (function () {", "syntax_error", "SyntaxError", 1),
    ("export default 1", "syntax_error", "only a function's body", 1),
    ("with ({}) {}", "syntax_error", "Strict mode", 1),
    ('let a;\nthrow new Error("δ < 0")', "threw", "δ < 0", 2),
    ('let a;\nthrow "plain text"', "threw", "plain text", 2),
    ("eval('\\n'.repeat(9) + 'throw \"from eval\"')", "threw", "from eval", None),
    ("throw { get x() { throw 1 } }", "threw", "cannot be shown", 1),
    ('throw new RangeError("Wrong string length.")', "threw", "Wrong string length.", 1),
    ("undeclared = 1; return 1", "threw", "not defined", 1),
    ("const down = () => down() + 1; return down()", "threw", "call stack", 1),
    ("Object.freeze(input).x = 1; return 1", "threw", "read-only", 1),
    ("\nimport { a } from './a.js'; return a", "syntax_error", "cannot be imported", 2),
    ("const y = 2;", "invalid_result", "return", None),
    ("function f(input) { return { y: 1 } }", "invalid_result", "whole function", None),
    ("return (async () => 1)()", "invalid_result", "promise", None),
    ("const a = { b: [] }; a.b.push(a); return a", "invalid_result", "result.b[0]", None),
    ("return { f: Math.sin }", "invalid_result", "result.f is a function", None),
    ("return { m: new Map([[1, 2]]) }", "invalid_result", "Object.fromEntries", None),
    ("return [new Set([1])]", "invalid_result", "Set", None),
    ("return new Date(NaN)", "invalid_result", "Date", None),
    (
        "Object.defineProperty(Array.prototype, 'toJSON', { value: () => 0 }); return [1]",
        "invalid_result",
        "changed a built-in",
        None,
    ),
    ("return /x/", "invalid_result", "RegExp", None),
    ("return Symbol()", "invalid_result", "symbol", None),
    ("return '𝛿'.slice(1)", "invalid_result", "half of a character", None),
    (
        "let a = []; for (let i = 0; i < 5000; i++) a = [a]; return a",
        "invalid_result",
        "nested",
        None,
    ),
    ("return 10n ** 100000n", "invalid_result", "digits", None),
    ("return 'y'.repeat(3e6)", "output_limit", "result_kb", None),
    ("return '€'.repeat(5e5)", "output_limit", "1024 KB", None),
    ("return Array(1e5).fill(Math.PI)", "output_limit", "result_kb", None),
    ("return '\\0'.repeat(2e5)", "output_limit", "result_kb", None),
    ("return new Array(1e9)", "output_limit", "result_kb", None),
    (
        "let a = [1]; for (let i = 0; i < 60; i++) a = [a, a]; return a",
        "output_limit",
        "result_kb",
        None,
    ),
]

# Code that tries to leave something behind, and an expression that is true if it did not.
LEFTOVERS = [
    ("Math.abs = () => 1", "Math.abs(-2) === 2"),
    ("globalThis.left = 1", "typeof left === 'undefined'"),
    ("(0, eval)('var left = 1')", "typeof left === 'undefined'"),
    ("Function('left = 1')()", "typeof left === 'undefined'"),
    ("Object.getPrototypeOf(globalThis).left = 1", "typeof left === 'undefined'"),
    ("/(hidden)/.exec('a hidden word')", "!RegExp.$1 && !RegExp.input && !RegExp.leftContext"),
    ("Object.prototype.left = 1", "({}).left === undefined"),
    ("Object.prototype[Symbol.for('s')] = 1", "({})[Symbol.for('s')] === undefined"),
    ("Object.prototype.toJSON = () => 1; throw new Error('x')", "JSON.stringify({}) === '{}'"),
    ("Object.prototype.get = 1; Array.prototype.map = null", "[1].map(String)[0] === '1'"),
    ("Array.prototype[0] = 1", "[][0] === undefined"),
    ("Array.prototype.length = 3", "Array.prototype.length === 0"),
    ("Array.prototype[Symbol.iterator] = function* () {}", "[...[1]].length === 1"),
    (
        "Array.prototype.push = Array.prototype.includes = () => 0; console.log(1)",
        "[1].includes(1)",
    ),
    ("delete Array.prototype.sort", "'sort' in []"),
    ("Object.freeze(Array.prototype)", "!Object.isFrozen(Array.prototype)"),
    ("Object.setPrototypeOf(Array.prototype, { left: 1 })", "![].left"),
    ("Object.defineProperty(Object.prototype, 'left', { value: 1 })", "!({}).left"),
    (
        "Object.defineProperty(Array.prototype, 'at', { enumerable: true })",
        "!Object.keys(Array.prototype).length",
    ),
    *(
        (hide, "!Reflect.ownKeys(Array.prototype).some((k) => /left|stack|Intl/.test(String(k)))")
        for hide in (
            "Object.defineProperty(Array.prototype, 'left', { configurable: true })",
            "Object.defineProperties(Array.prototype, { left: { configurable: true } })",
            "Reflect.defineProperty(new Proxy(Array.prototype, {}), 'left', {})",
            "Object.getOwnPropertyDescriptor(Object, 'defineProperty').get()(Array.prototype, 'left', {})",
            "Error.captureStackTrace(Array.prototype)",
            "Array.prototype.__proto__ = Intl.NumberFormat.prototype; Intl.NumberFormat.call(Array.prototype); Array.prototype.__proto__ = Object.prototype",
            "new (class extends function () { return Array.prototype } { left })()",
            "Array.prototype.__defineGetter__('left', () => { throw 1 })",
        )
    ),
    *(
        (
            f"const key = {key}, was = Array.prototype[key]; {change}",
            f"(({{ writable, enumerable }}) => writable && !enumerable)(Object.getOwnPropertyDescriptor(Array.prototype, {key}))",
        )
        for key in ("'with'", "Symbol.iterator")
        for change in (
            "delete Array.prototype[key]; Array.prototype[key] = was",
            "Array.prototype.__defineGetter__(key, () => was)",
            "Object.defineProperty(Array.prototype, key, { writable: false })",
        )
    ),
    ("Array.prototype.__defineGetter__('x', () => { Object.prototype.left = 1 })", "!({}).left"),
    (
        "const O = Object.prototype; Object.defineProperty(O, 'valueOf', { get: () => 0 }); O.__defineGetter__('value', () => { O.left = 1 })",
        "!({}).left",
    ),
    (
        "Object.prototype.has = function () { this.has = () => true }; 'left' in Date",
        "!('left' in Date)",
    ),
    ("delete Object.prototype.__proto__", "[].__proto__ === Array.prototype"),
    (
        "Array.prototype.push = function () { this[this.length] = { toJSON() { Object.prototype.left = 1 } } }; console.log(1); return 1",
        "!({}).left",
    ),
    ("throw { get x() { Object.prototype.left = 1 } }", "!({}).left"),
    ("Array.prototype.map.left = 1", "![].map.left"),
    ("Object.getPrototypeOf([].values()).left = 1", "![].values().left"),
    ("Object.getPrototypeOf(async () => {}).left = 1", "!(async () => {}).left"),
    ("Object.getPrototypeOf([].values().take(1)).left = 1", "![].values().take(1).left"),
    (
        "Object.getOwnPropertyDescriptor(Error(), 'stack').get.left = 1",
        "!Object.getOwnPropertyDescriptor(Error(), 'stack').get?.left",
    ),
    ("Error.prototype.name = 'Left'", "Error().name === 'Error'"),
    ("Error.stackTraceLimit = 0", "Error.stackTraceLimit > 0"),
    ("console.log.left = 1", "!console.log.left"),
    (
        "new Intl.Segmenter().segment('').containing.left = 1",
        "!new Intl.Segmenter().segment('').containing.left",
    ),
    (
        "Object.getPrototypeOf(new Intl.Segmenter().segment('')[Symbol.iterator]()).left = 1",
        "!new Intl.Segmenter().segment('')[Symbol.iterator]().left",
    ),
    ("Math.random()", "Math.random() === 0.8444218515250481"),
    ("input.p = 9", "input.p === 0.3"),
    ("return { get x() { Object.prototype.left = 1 } }", "!({}).left"),
    ("Promise.resolve().then(() => { Object.prototype.left = 1 })", "!({}).left"),
    ("(async () => { await 0; await 0; Array.prototype.left = 1 })()", "![].left"),
    (
        "(() => {}).constructor('(as' + 'ync () => { aw' + 'ait 0; Array.prototype.left = 1 })()')()",
        "![].left",
    ),
]
