"""Correct formulas whose answers are partly arbitrary, or only as exact as doubles allow."""

from typing import NamedTuple

from support import declare

NUMPY = "import numpy as np\n\ndef reference(input):\n"


class Formula(NamedTuple):
    declaration: str
    snippet: str
    reference: str
    # A change to the snippet that makes the arbitrary result wrong, and that result.
    slip: tuple[str, str, str]


SCATTER = """const mean = (j) => input.cloud.reduce((s, p) => s + p[j], 0) / input.cloud.length;
const moment = (i, j) => input.cloud.reduce((s, p) => s + (p[i] - mean(i)) * (p[j] - mean(j)), 0);
const [xx, xy, yy] = [moment(0, 0), moment(0, 1), moment(1, 1)];"""

PRINCIPAL_AXIS = Formula(
    declare(
        'cloud = { type = "number[][]", shape = ["n", 2], min = -9, max = 9, '
        "default = [[0, 0], [2, 0], [5, 0]] }",
        'spread = "number"\naxis = { type = "number[]", up_to = "sign" }',
        "sizes.n = { min = 3, max = 12 }",
        f"""[[requires]]
says = "The cloud is neither round nor a point."
holds = '''(() => {{ {SCATTER}
return Math.hypot(xx - yy, 2 * xy) > 1e-9 * (xx + yy) + 1e-20; }})()'''""",
    ),
    f"""{SCATTER}
const tilt = Math.atan2(2 * xy, xx - yy) / 2;
const spread = (xx + yy + Math.hypot(xx - yy, 2 * xy)) / 2;
return {{ spread, axis: [Math.cos(tilt), Math.sin(tilt)] }};""",
    NUMPY
    + """    _, s, vt = np.linalg.svd(np.array(input.cloud) - np.mean(input.cloud, axis=0))
    return {"spread": s[0] ** 2, "axis": vt[0]}""",
    ("Math.sin(tilt)", "Math.abs(Math.sin(tilt)) * Math.sign(xx - yy || 1)", "axis"),
)

SPECTRUM = Formula(
    declare(
        'signal = { type = "number[]", shape = ["n"], min = -5, max = 5, default = [3, 1] }',
        'spectrum = "complex[]"\nphase = { type = "number[]", up_to = "turn", nullable = "items" }',
        "sizes.n = { min = 1, max = 16 }",
    ),
    """const { signal } = input;
const wave = (f, k) =>
  signal.reduce((s, x, t) => s + x * f((-2 * Math.PI * ((k * t) % signal.length)) / signal.length), 0);
const spectrum = signal.map((_, k) => ({ re: wave(Math.cos, k), im: wave(Math.sin, k) }));
const faint = Math.E ** -16 * Math.hypot(...signal);
const phase = spectrum.map((z) => (Math.hypot(z.re, z.im) > faint ? Math.atan2(z.im, z.re) : null));
return { spectrum, phase };""",
    NUMPY
    + """    spectrum = np.fft.fft(input.signal)
    faint = np.exp(-16) * np.linalg.norm(input.signal)
    phase = [np.angle(z) if abs(z) > faint else None for z in spectrum]
    return {"spectrum": spectrum, "phase": phase}""",
    ("Math.atan2(z.im, z.re)", "Math.atan(z.im / z.re)", "phase"),
)

MODES = Formula(
    declare(
        'A = { type = "number[][]", shape = [2, 2], symmetric = true, min = -9, max = 9, '
        "default = [[1, 0], [0, 2]] }",
        'modes = { type = "number[][]", up_to = ["sign", "order"] }',
        rest="""[[requires]]
says = "The eigenvalues differ."
holds = "Math.hypot(input.A[0][0] - input.A[1][1], input.A[0][1]) > 1e-6"
""",
    ),
    """const [[a, b], [, d]] = input.A;
const turn = Math.atan2(2 * b, a - d) / 2;
const [c, s] = [Math.cos(turn), Math.sin(turn)];
return { modes: [[c, s], [-s, c]] };""",
    NUMPY + """    return {"modes": np.linalg.eigh(input.A)[1].T}""",
    ("[-s, c]", "[s, c]", "modes"),
)

FORMULAS = {"principal axis": PRINCIPAL_AXIS, "spectrum": SPECTRUM, "modes": MODES}
