"""Faults that show only in a thin part of the domain. Each has a corrected twin."""

from corpus import Fault, integer, number, numbers, spec


def date(name, default):
    return (
        f'{name} = {{ type = "date", min = 1990-01-01, max = 2060-12-31, default = {default} }}\n'
    )


def money(name, default, high):
    return (
        f'{name} = {{ type = "decimal", places = 2, min = 0, max = {high}, default = {default} }}\n'
    )


def with_slip(inputs, condition, right, python, instead="-1", type='"number"'):
    """The twin has the same decisions, so that the hunt goes to the same places in it."""
    return Fault(
        inputs,
        f"{condition} ? {instead} : {right}",
        f"{condition} ? {right} : {right}",
        python,
        type,
    )


XY = number("x", 1.5, -100, 100) + number("t", 2.5, -100, 100)
POINTS = "".join(number(name, n, -90, 90) for n, name in enumerate(("a", "b", "c", "d"), 1))
DAY = "new Date(on).getUTC"

THIN_FAULTS = {
    "a gap between two brackets": Fault(
        number("gross", 50000, 0, 1e6) + number("share", 0.8, 0.1, 1),
        "gross * share <= 47150 ? 1 : gross * share >= 47151 ? 2 : 0",
        "gross * share <= 47150 ? 1 : 2",
        "1 if gross * share <= 47150 else 2",
    ),
    "a threshold with two digits swapped": Fault(
        number("mass", 70, 30, 200) + number("height", 1.7, 1.2, 2.2),
        "mass / height ** 2 < 24.989 ? 0 : 1",
        "mass / height ** 2 < 24.998 ? 0 : 1",
        "int(mass / height**2 >= 24.998)",
    ),
    "strict on a computed total": Fault(
        integer("count", 3, 1, 5000) + integer("price", 20, 1, 5000),
        "count * price > 73500 ? 0.9 : 1",
        "count * price >= 73500 ? 0.9 : 1",
        "0.9 if count * price >= 73500 else 1",
    ),
    "strict on a sum of money": Fault(
        money("goods", 20, 5000) + money("post", 5, 5000),
        "Math.round(100 * (goods + post)) > 123456",
        "Math.round(100 * (goods + post)) >= 123456",
        "(goods + post) * 100 >= 123456",
        '"boolean"',
    ),
    "a double root": Fault(
        integer("a", 1, 1, 900) + integer("b", 101, 100, 900) + integer("c", 3, 3, 900),
        "b * b - 4 * a * c > 0 ? 2 : 0",
        "Math.sign(b * b - 4 * a * c) + 1",
        "2 if b * b > 4 * a * c else int(b * b == 4 * a * c)",
    ),
    "a flat triangle": Fault(
        integer("a", 3000, 1, 10**5) + integer("b", 4000, 1, 10**5) + integer("c", 5000, 1, 10**5),
        "a + b >= c + 17",
        "a + b > c + 17",
        "a + b > c + 17",
        '"boolean"',
    ),
    "centuries that are leap years": Fault(
        integer("year", 2024, 10001, 10**6).replace("2024", "12024"),
        "year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) && year % 4000 !== 0",
        "year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0)",
        "__import__('calendar').isleap(year)",
        '"boolean"',
    ),
    "a check digit of ten": with_slip(integer("code", 12345, 10**4, 10**9), "(code * 31 + 7) % 9973 === 4242", "code % 97", "code % 97"),
    "a thin ring": with_slip(XY, "Math.abs(Math.hypot(x - 31.7, t + 12.3) - 7.31) < 1e-4", "x + 2 * t", "x + 2 * t"),
    "a small disc": with_slip(XY, "(x - 41.3) ** 2 + (t + 27.9) ** 2 < 0.01", "x + 2 * t", "x + 2 * t"),
    "three narrow conditions at once": with_slip(
        POINTS, "a + b > 170.5 && Math.abs(c - d - 33.3) < 0.01 && c * a < -5000", "a + b + c + d", "a + b + c + d", "1e4"
    ),
    "two equations at once": with_slip(
        integer("m", 1, 0, 10**4) + integer("k", 2, 0, 10**4), "m + k === 7001 && m - k === 1235", "m + 2 * k", "m + 2 * k"
    ),
    "one case of a switch": Fault(
        integer("zone", 1, 0, 999) + integer("band", 1, 0, 999),
        "(() => { switch (1000 * zone + band) { case 417203: return 7; case 88: return 8; default: return 9 } })()",
        "(() => { switch (1000 * zone + band) { case 417203: return 6; case 88: return 8; default: return 9 } })()",
        "{417203: 6, 88: 8}.get(1000 * zone + band, 9)",
    ),
    "a cap that is a little low": Fault(
        number("pay", 100, 0, 9000) + number("hours", 10, 0, 60),
        "Math.min(pay * hours, 539000.5)",
        "Math.min(pay * hours, 539900.5)",
        "min(pay * hours, 539900.5)",
    ),
    "an arc cosine past one": Fault(
        number("a", 10, 1, 89) + number("b", 20, 1, 89),
        "Math.acos(Math.sin(a) * Math.sin(b) + Math.cos(a) * Math.cos(b)) >= 0",
        "Math.acos(Math.max(-1, Math.min(1, Math.sin(a) * Math.sin(b) + Math.cos(a) * Math.cos(b)))) >= 0",
        "True",
        '"boolean"',
    ),
    "a root of a difference that dips below zero": Fault(
        XY,
        "Math.sqrt((x - 3 * t - 11.1) ** 2 - 1e-6) >= 0",
        "Math.sqrt((x - 3 * t - 11.1) ** 2) >= 0",
        "True",
        '"boolean"',
    ),
    "growth equal to the rate": Fault(
        integer("r", 500, 100, 90000) + integer("g", 100, 100, 90000),
        "(r - 2 * g - 13) / (r - 2 * g - 13)",
        "1 + 0 * r * g",
        "1",
    ),
    "cancellation near one point": Fault(
        number("x", 1, 1, 100),
        "x === 37.3 ? 1 : (Math.exp(x - 37.3) - 1) / (x - 37.3)",
        "x === 37.3 ? 1 : Math.expm1(x - 37.3) / (x - 37.3)",
        "math.expm1(x - 37.3) / (x - 37.3) if x != 37.3 else 1",
    ),
    "cancellation with no decision near it": Fault(
        number("x", 1, 1, 100) + number("t", 1, 1, 100),
        "Math.cosh((x - 2 * t - 7.7) / 200) - 1",
        "2 * Math.sinh((x - 2 * t - 7.7) / 400) ** 2",
        "2 * math.sinh((x - 2 * t - 7.7) / 400) ** 2",
    ),
    "the same point twice": Fault(
        POINTS,
        "Math.hypot(a - c, b - d) || (a && b && a !== b ? 1 : 0)",
        "Math.hypot(a - c, b - d)",
        "math.hypot(a - c, b - d)",
    ),
    "a bound together with one": Fault(
        number("p", 0.3, 0, 1) + number("k", 2.5, 0.1, 40) + number("w", 3, 2, 9),
        "w * Math.exp((k - 1) * Math.log(p) * (k < 1 ? -1 : 1))",
        "w * p ** Math.abs(k - 1)",
        "w * p ** abs(k - 1)",
    ),
    "cents cut off": Fault(
        money("price", 1.5, 90000),
        "Math.floor(price * 100)",
        "Math.round(price * 100)",
        "int(price * 100)",
        '"integer"',
    ),
    "a case that only the reference has": Fault(
        integer("code", 5, 0, 10**7), "code % 10", "[7301442].includes(code) ? 0 : code % 10", "0 if code == 7301442 else code % 10"
    ),
    "the last of many codes": Fault(
        "".join(integer(name, 1, 0, 10**6) for name in "abcdef"),
        f"+{[*range(10007, 900000, 10007)]}.includes(f) + a + b + c + d + e",
        f"+{[*range(10007, 890000, 10007)]}.includes(f) + a + b + c + d + e",
        "(0 < f < 890000 and f % 10007 == 0) + a + b + c + d + e",
    ),
    "friday the thirteenth of a leap february": with_slip(
        date("on", "2024-01-31"), f"{DAY}Day() === 5 && {DAY}Date() === 13 && {DAY}Month() === 1", f"{DAY}Date()", "on.day"
    ),
    "a term of exactly so many days": with_slip(
        date("on", "2024-01-31") + date("off", "2024-03-31"), "Date.parse(off) - Date.parse(on) === 1461 * 864e5", "+(off > on)", "int(off > on)"
    ),
    "a mean that is exactly the limit": with_slip(
        numbers([1, 2, 3], 0, 1000), "v.length > 4 && Math.abs(mean(v) - 733.25) < 1e-5", "v.length", "len(v)"
    ),
    "midnight in a twelve-hour time": Fault(
        spec("time", "string", '"10:45 am"'),
        "((m) => (m ? +m[1] + (m[2] === 'pm' ? 12 : 0) : -1))(/^(0[1-9]|1[0-2]):[0-5]\\d ([ap]m)$/.exec(time))",
        "((m) => (m ? (m[1] % 12) + (m[2] === 'pm' ? 12 : 0) : -1))(/^(0[1-9]|1[0-2]):[0-5]\\d ([ap]m)$/.exec(time))",
        "int(time[:2]) % 12 + 12 * (time[6] == 'p') if __import__('re').fullmatch('(0[1-9]|1[0-2]):[0-5][0-9] [ap]m', time) else -1",
    ),
}  # fmt: skip
