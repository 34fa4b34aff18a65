"""The numbers in an input that the hunt may move, as hunt/points.ts takes them."""

import datetime
from typing import Any

from formulet.domain.base import Leaf, Values
from formulet.domain.inputs import Inputs
from formulet.domain.kinds.date import Date
from formulet.domain.kinds.list import levels
from formulet.domain.numeric import Numeric
from formulet.domain.places import Place

EPOCH = datetime.date(1970, 1, 1).toordinal()


def slots(inputs: Inputs, input: Values) -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = []
    for name, domain in inputs.domains.items():
        if name in inputs.length_inputs:
            continue
        lists = levels(domain)[0]
        is_symmetric = bool(lists) and lists[0].symmetric
        rows: dict[Place, list[int]] = {}
        for leaf in domain.leaves(input[name], (name,)):
            span = _span(leaf)
            mirror = (name, *leaf.place[2:0:-1], *leaf.place[3:]) if is_symmetric else None
            if span is None or (mirror and mirror[1:3] < leaf.place[1:3]):
                continue
            rows.setdefault(leaf.place[:-1], []).append(len(found))
            found.append({"path": leaf.place, "mirror": mirror, "partner": None} | span)
        if lists and lists[-1].sum:
            for row in rows.values():
                for at, partner in zip(row, row[1:] + row[:1], strict=True):
                    found[at]["partner"] = None if at == partner else partner
    return found


def _span(leaf: Leaf) -> dict[str, Any] | None:
    domain = leaf.domain
    if isinstance(domain, Date):
        first, last = domain.span(domain.min, domain.max)
        return {"low": first - EPOCH, "high": last - EPOCH, "places": 0, "isDate": True}
    if isinstance(domain, Numeric):
        low, high = domain.span()
        places = getattr(domain, "places", 0 if domain.grain else None)
        return {"low": low, "high": high, "places": places, "isDate": False}
    return None
