"""Numbers a lesson's headings, blocks, pictures and equations, so that links can name them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from markdown_it.token import Token
from mdit_py_plugins.anchors.index import slugify

from formulet.problems import suggest
from formulet.typesetting.latex import LABEL, REFERENCE, number_equations, take_definitions
from formulet.typesetting.markdown import MATHS_TOKENS

NUMBERED = ("definition", "theorem", "lemma", "proposition", "corollary")
BLOCKS = (*NUMBERED, "proof", "note", "question")
Complain = Callable[[Token, str], None]


class Target(NamedTuple):
    # What a link without text says, such as "Theorem 2". An example has none, but its title.
    text: str
    # What \ref says.
    number: str
    heading: Token | None = None


def walk(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from walk(token.children or [])


def plain_text(inline: Token) -> str:
    parts = (
        re.sub(r"[\\{}]", "", child.content) if child.type in MATHS_TOKENS else child.content
        for child in inline.children or ()
        if not LABEL.fullmatch(child.content)
    )
    return "".join(parts).strip()


def no_target(id: str, targets: dict[str, Target]) -> str:
    return f"Nothing has the id {id!r}. {suggest(id, targets)}"


def number(tokens: list[Token], complain: Complain) -> dict[str, Target]:
    """Gives each numbered token a meta["name"], and each formula its macros and its anchors."""
    targets: dict[str, Target] = {}
    counters: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
    # What a \label outside an equation names: the block that it is in, or else the section.
    enclosing = [Target("", "")]
    macros: dict[str, str] = {}

    def add(token: Token, id: object, target: Target) -> None:
        if id in targets:
            complain(token, f"The id {id!r} is used twice. Rename one.")
        elif id:
            targets[str(id)] = target

    for token in walk(tokens):
        if token.type in MATHS_TOKENS:
            token.content, defined = take_definitions(token.content)
            macros = macros | defined if defined else macros
            token.meta["macros"] = macros
            labels = _labels(token, counters["equation"], enclosing[-1])
            token.meta["anchors"] = [id for id, _ in labels]
            for id, target in labels:
                add(token, id, target)
        elif token.type == "heading_open":
            heading = token.meta["title"]
            enclosing[0] = Target(plain_text(heading), plain_text(heading), heading)
            add(token, token.attrs.get("id"), enclosing[0])
        elif token.type == "block_close":
            enclosing.pop()
        elif (kind := token.meta.get("kind")) is not None:
            counted = kind in (*NUMBERED, "figure", "exercise")
            digits = str(next(counters[kind])) if counted else ""
            name = "" if kind == "example" else f"{kind.capitalize()} {digits}".strip()
            token.meta["name"] = name
            add(token, token.attrs.get("id"), Target(name, digits or name))
            if token.type == "block_open":
                enclosing.append(Target(name, digits or name))
    _name_the_rest(tokens, targets)
    return targets


def _labels(maths: Token, numbers: Iterator[int], enclosing: Target) -> list[tuple[str, Target]]:
    if MATHS_TOKENS[maths.type]:
        maths.content, labels = number_equations(maths.content, numbers)
        return [(id, Target(f"Equation ({tag})", tag)) for id, tag in labels]
    ids, maths.content = LABEL.findall(maths.content), LABEL.sub("", maths.content)
    return [(id.strip(), enclosing) for id in ids]


def _name_the_rest(tokens: list[Token], targets: dict[str, Target]) -> None:
    """Headings and exercises need an id. Those that the author chose have gone first."""
    for token in tokens:
        if "id" in token.attrs:
            continue
        if token.type == "heading_open":
            heading = token.meta["title"]
            words = (c.content for c in heading.children if c.type in ("text", "code_inline"))
            target = Target(plain_text(heading), plain_text(heading), heading)
            slug = slugify("".join(words)) or "section"
        elif token.type == "exercise_open":
            name = token.meta["name"]
            target, slug = Target(name, name.split()[1]), slugify(name)
        else:
            continue
        ids = (f"{slug}-{n}" if n else slug for n in count())
        token.attrs["id"] = id = next(id for id in ids if id not in targets)
        targets[id] = target


def resolve_references(tokens: list[Token], targets: dict[str, Target], complain: Complain) -> None:
    """A \\ref by itself becomes a link. Inside a formula, it becomes its number."""
    for token in walk(tokens):
        if token.type not in MATHS_TOKENS:
            continue
        alone = REFERENCE.fullmatch(token.content)
        for found in list(REFERENCE.finditer(token.content)):
            id = found[2].strip()
            if id not in targets:
                complain(token, no_target(id, targets))
            shown = targets[id].number if id in targets else "??"
            shown = f"({shown})" if found[1] == "eqref" else shown
            if alone:
                token.type, token.content, token.meta = "reference", shown, {"id": id}
            else:
                token.content = token.content.replace(found[0], rf"\text{{{_as_text(shown)}}}")


def _as_text(words: str) -> str:
    """A heading may hold signs that mean something to LaTeX."""
    return re.sub(r"(?<!\\)[%&#_]", r"\\\g<0>", words)
