"""An example with requirements. The server's workers and the browser are both held to it."""

import json

from support import declare, returning

# By the input `x`: what the second requirement does, and part of why that cannot be decided.
UNDECIDED = {
    3: ("nothing", "ReferenceError: nothing is not defined"),
    4: ("1", "It gave 1, not true or false."),
    5: ("result.y > 0", "ReferenceError: result is not defined"),
    6: ("delete Array.prototype.sort", "It changed a built-in for good."),
    7: ("(() => { for (;;); })()", "It ran past the time limit"),
    8: ("!!Promise.resolve().then(() => { for (;;); })", "It ran past the time limit"),
}
MEDDLES = """(console.log("required"), Math.random(), /(a)/.test("a"), input.v.push(9),
  Array.prototype.left = 1, close(0.1 + 0.2, 0.3))"""
REQUIRES = {
    "x is within the table.": "atMost(input.x, data.t[0].most)",
    "This one is faulty.": "".join(f"input.x === {x} ? {js} : " for x, (js, _) in UNDECIDED.items())
    + "true",
    "This one meddles.": MEDDLES,
}
# The snippet's first random number, if nothing has drawn one before it.
UNDISTURBED = 0.8444218515250481


def requiring(requires):
    return "\n".join(
        f"[[requires]]\nsays = {json.dumps(says)}\nholds = {json.dumps(holds)}"
        for says, holds in requires.items()
    )


FILES = {
    "declaration": declare(
        'x = { type = "integer", min = 0, max = 20, default = 1 }\n'
        'v = { type = "number[]", default = [] }',
        top='data.t = "t.csv"',
        rest=requiring(REQUIRES),
    ),
    "snippet": "console.log('ran');\n"
    "return { y: Math.random() + input.v.length + RegExp.$1.length + ([].left ?? 0) };",
    "reference": returning(UNDISTURBED),
    "t_csv": "most\n10\n",
}
