"""How example.toml writes a plot, and the marks that its short form stands for."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from formulet.domain.spec import Table, optional
from formulet.encoding import show

ONE_OR_MORE = BeforeValidator(
    lambda names: [names] if isinstance(names, str) else names,
    json_schema_input_type=str | list[str],
)


def _channel(value: Any) -> Any:
    parts = value if isinstance(value, list) else [value]
    if not parts or not all(
        isinstance(part, str) or (type(part) in (int, float) and abs(part) < 1e300)
        for part in parts
    ):
        raise ValueError(f"Expected a number, a path or a list of those, got {show(value)}.")
    return value


def _one_of(*allowed: Any) -> BeforeValidator:
    def checked(value: Any) -> Any:
        if not any(type(value) is type(each) and value == each for each in allowed):
            raise ValueError(f"Expected one of {show(list(allowed))}, got {show(value)}.")
        return value

    return BeforeValidator(checked, json_schema_input_type=Literal[allowed])


Channel = Annotated[
    Any, BeforeValidator(_channel, json_schema_input_type=float | str | list[float | str])
]


class Keys(NamedTuple):
    required: str
    optional: str


MARK_KEYS = {
    "line": Keys("y", "x names group arrow dashed fill sort"),
    "points": Keys("y", "x names group where shape drag pick id"),
    "bars": Keys("y", "x names group where stack"),
    "band": Keys("low high", "x"),
    "histogram": Keys("x", "bins density"),
    "heatmap": Keys("z", "extent"),
    "contour": Keys("z extent", "levels"),
    "arrows": Keys("x y x2 y2", "group arrow dashed"),
    "rule": Keys("", "x y dashed drag"),
    "text": Keys("x y", "text"),
}
# These give a value for each item, so their lists must be equally long.
ITEM_CHANNELS = ("x", "y", "x2", "y2", "low", "high", "group", "text", "where", "id")
CHANNELS = (*ITEM_CHANNELS, "z", "extent", "levels", "bins")


class Mark(Table):
    """One layer of a plot. A channel is a number, a path such as rows.paid, or a list of those."""

    kind: Literal[
        "line",
        "points",
        "bars",
        "band",
        "histogram",
        "heatmap",
        "contour",
        "arrows",
        "rule",
        "text",
    ] = Field(description="What is drawn.")
    label: str | None = optional("Its name in the legend, in plain text.")
    colour: Annotated[Any, _one_of(1, 2, 3, 4, 5, 6, "ink", "grey")] | None = optional(
        "Its colour."
    )
    x: Channel | None = optional("Positions across; 1, 2, 3… by default. A histogram's values.")
    y: Channel | None = optional("Positions up.")
    x2: Channel | None = optional("Where arrows end, across.")
    y2: Channel | None = optional("Where arrows end, up.")
    low: Channel | None = optional("A band's lower edge.")
    high: Channel | None = optional("A band's upper edge.")
    z: Channel | None = optional("The matrix of a heatmap or a contour.")
    extent: Channel | None = optional("What the matrix covers: left, right, bottom and top.")
    levels: Channel | None = optional("A contour's heights, or how many there are.")
    bins: Channel | None = optional("A histogram's edges, or about how many bins it has.")
    group: Channel | None = optional("What gives each item its colour.")
    text: Channel | None = optional("The values to write. Without it, the label is written.")
    where: Channel | None = optional("Booleans that say which items are drawn.")
    names: list[str] | None = optional("Words to stand at, in place of x.", min_length=1)
    shape: Literal["dot", "small", "large", "ring", "cross"] | None = optional("How points look.")
    arrow: bool | None = optional("Whether each step of a line, or each arrow, has a head.")
    dashed: bool | None = optional("Whether it is dashed.")
    fill: bool | None = optional("Whether a line is closed and filled, as a region.")
    sort: bool | None = optional("Whether a line's points are joined from left to right.")
    stack: bool | None = optional("Whether bars stand on the stacked bars before them.")
    density: bool | None = optional("Whether a histogram's area is 1.")
    drag: Annotated[Any, _one_of(True, False, "x", "y")] | None = optional(
        'Whether readers can move it. "x" or "y" allows one direction.'
    )
    pick: str | None = optional("The input that a click on a point sets.")
    id: Channel | None = optional("The value that each point gives to pick; 0, 1, 2… by default.")

    @model_validator(mode="after")
    def _keys_fit_the_kind(self) -> Self:
        required, others = (keys.split() for keys in MARK_KEYS[self.kind])
        given = self.model_dump(exclude_none=True).keys() - {"kind", "label", "colour"}
        if missing := [key for key in required if key not in given]:
            raise ValueError(f"A {self.kind} mark needs {' and '.join(missing)}. Add that.")
        if idle := sorted(given - {*required, *others}):
            known = ", ".join([*required, *others, "label", "colour"])
            raise ValueError(f"{idle[0]} does not apply to a {self.kind} mark. It takes {known}.")
        if self.kind == "rule" and len(given & {"x", "y"}) != 1:
            raise ValueError("A rule is at an x or at a y. Give one of them.")
        if self.kind == "text" and self.text is None and not self.label:
            raise ValueError("A text mark has nothing to write. Give it text or label.")
        if {"x", "names"} <= given:
            raise ValueError("names takes the place of x. Remove one of them.")
        return self

    def channels(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in CHANNELS if getattr(self, key) is not None}


SHORT_KEYS = ("kind", "y", "x", "line", "group", "regions", "extent", "mark")


class Plot(Table):
    """A figure: a list of marks, or the short form, which has a kind and y."""

    title: str | None = optional("A caption, in plain text.")
    marks: list[Mark] = Field([], description="What is drawn, from the back to the front.")
    x_label: str | None = optional("The horizontal axis's title.")
    y_label: str | None = optional("The vertical axis's title.")
    x_range: Channel | None = optional("The horizontal axis's two ends.")
    y_range: Channel | None = optional("The vertical axis's two ends.")
    log_x: bool = Field(False, description="Whether the horizontal axis is logarithmic.")
    log_y: bool = Field(False, description="Whether the vertical axis is logarithmic.")
    equal_axes: bool = Field(False, description="Whether a unit is as long across as it is up.")
    kind: Literal["line", "bar", "scatter"] | None = optional("The short form's kind of plot.")
    y: Annotated[list[str], ONE_OR_MORE] = Field(
        [], description="One list of numbers or several. Bars also take single numbers."
    )
    x: str | None = optional("The list along the horizontal axis; positions by default.")
    line: str | None = optional("A list drawn as a line through a scatter plot, such as a fit.")
    group: str | None = optional("A list that gives each point of a scatter plot its colour.")
    regions: str | None = optional("A matrix of groups painted behind, first row at the bottom.")
    extent: str | None = optional("What the regions cover: a list of left, right, bottom, top.")
    mark: str | None = optional("A point to single out: a list of x and y.")

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        short = [key for key in SHORT_KEYS if getattr(self, key)]
        if self.marks and short:
            raise ValueError(f"{short[0]} does not go beside marks. Put it in one of them.")
        if not self.marks and not (self.kind and self.y):
            raise ValueError("This plot has nothing to draw. Give it marks, or kind and y.")
        if self.equal_axes and (self.log_x or self.log_y):
            raise ValueError("Logarithmic axes cannot be equal. Remove equal_axes.")
        return self

    def as_marks(self, caption: Callable[[str], str], is_list: Callable[[str], bool]) -> "Plot":
        """The same plot without the short form. The functions describe an input or a result."""
        if self.marks:
            return self
        marks: list[dict[str, Any]] = []
        if self.regions and self.extent:
            marks.append({"kind": "heatmap", "z": self.regions, "extent": self.extent})
        kind = {"line": "line", "bar": "bars", "scatter": "points"}[self.kind or "line"]
        named = len(self.y) > 1 or bool(self.line)
        if kind == "bars" and not any(map(is_list, self.y)):
            marks.append({"kind": kind, "y": self.y})
        elif self.group:
            marks.append({"kind": kind, "x": self.x, "y": self.y[0], "group": self.group})
        else:
            for index, name in enumerate(self.y):
                label = caption(name) if named else None
                dashed = True if kind == "line" and index % 2 else None
                marks.append(
                    {"kind": kind, "x": self.x, "y": name, "label": label, "dashed": dashed}
                )
        if self.line:
            fit = {"x": self.x, "y": self.line, "label": caption(self.line), "sort": True}
            marks.append({"kind": "line", **fit})
        if self.mark:
            ring = {"x": f"{self.mark}[0]", "y": f"{self.mark}[1]", "shape": "ring"}
            marks.append({"kind": "points", **ring})
        alone = len(self.y) == 1 and is_list(self.y[0])
        titles = {
            "x_label": caption(self.x) if self.x else "",
            "y_label": caption(self.y[0]) if alone else "",
        }
        kept = self.model_dump(exclude={*SHORT_KEYS, "marks"}, exclude_none=True)
        given = [{key: value for key, value in mark.items() if value is not None} for mark in marks]
        return Plot.model_validate(titles | kept | {"marks": given})
