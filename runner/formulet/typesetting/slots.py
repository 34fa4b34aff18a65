r"""`\val{path}` in LaTeX: a slot that is typeset empty, and filled with a value later."""

import html
import re
from collections.abc import Callable

VAL = re.compile(r"\\val\s*\{([^{}]*)\}")
SLOT = re.compile(r'(<mn data-val="([^"]*)" data-role="(\w*)"[^>]*>)[^<]*(?=</mn>)')
# A slot passes through Temml as a number that no author writes, followed by its index.
MARKER = "7391004682"
AFTER_OPERATOR = re.compile(r"(?:[-+*/}\d)]|\\(?:cdot|times|div|pm|mp))(?:\s|\\[,;: ])*$")
BEFORE_POWER = re.compile(r"\s*[\^!]")


def paths_in(latex: str) -> list[str]:
    return [path.strip() for path in VAL.findall(latex)]


def with_markers(latex: str) -> str:
    """LaTeX that Temml can read."""
    indexes = iter(range(len(latex)))
    return VAL.sub(lambda _: f"{{{MARKER}{next(indexes):04}}}", latex)


def with_slots(mathml: str, latex: str) -> str:
    """Turns the markers in Temml's output into `<mn data-val="path">`."""
    for index, found in enumerate(VAL.finditer(latex)):
        marker = f"{MARKER}{index:04}"
        # The role says whether a negative value needs brackets: 1 - (-3), and (-3)^2.
        role = "operand" if AFTER_OPERATOR.search(latex, 0, found.start()) else ""
        role = "base" if BEFORE_POWER.match(latex, found.end()) else role
        slot = f'<mn data-val="{html.escape(found[1].strip())}" data-role="{role}"'
        if number := re.search(f"<m[ni]([^>]*)>{marker}</m[ni]>", mathml):
            mathml = mathml.replace(number[0], f"{slot}{number[1]}>?</mn>")
        mathml = mathml.replace(f"{{{marker}}}", html.escape(found[0]))
    return mathml


def filled(mathml: str, text_of: Callable[[str], str | None]) -> str:
    """`text_of` gives a path's value as results show it, or None to leave the slot empty."""

    def fill(slot: re.Match[str]) -> str:
        text = text_of(html.unescape(slot[2]))
        return slot[0] if text is None else slot[1] + html.escape(_in_formula(text, slot[3]))

    return SLOT.sub(fill, mathml)


def _in_formula(text: str, role: str) -> str:
    """As `inFormula` in the widget's slots.ts."""
    if power := re.fullmatch(r"(.*\d)e\+?(-?\d+)", text):
        text = f"{power[1]}×10{power[2].translate(str.maketrans('-0123456789', '⁻⁰¹²³⁴⁵⁶⁷⁸⁹'))}"
    needs_brackets = (role and text.startswith("−")) or (role == "base" and power)
    return f"({text})" if needs_brackets else text
