"""The arrangements in which a list's items are drawn."""

from typing import Any

from formulet.domain.base import STYLES, Chance, Domain
from formulet.domain.numeric import Numeric

PATTERNS = ("plain", "mixed", "repeats", "equal", "rising", "falling", "clustered", "sparse")


def draw_items(item: Domain, count: int, chance: Chance) -> list[Any]:
    random, pattern, scope = chance.random, chance.pattern, chance.scope

    def one() -> Any:
        if pattern == "mixed":
            chance.style = random.choice(STYLES)
        return item.draw(chance)

    if item.kind == "list":
        # Each row takes the pattern itself.
        rows = [one() for _ in range(count)]
        if rows and pattern == "repeats":
            rows[-1] = random.choice(rows)
        elif rows and pattern == "equal" and random.random() < 0.3:
            rows = rows[:1] * count
        return rows
    if pattern in ("repeats", "equal"):
        return random.choices([one() for _ in range(1 if pattern == "equal" else 3)], k=count)
    if pattern == "clustered" and isinstance(item, Numeric):
        # A small spread on a large offset, which ruins a one-pass variance or a bare exp().
        low, high = item.span(scope)
        centre = item.any_size(random, low, max(low, high), least=1)
        spread = min(5.0, high / 20 - low / 20)
        return [item.fit(centre + random.uniform(-spread, spread), scope) for _ in range(count)]
    if pattern == "sparse" and isinstance(item, Numeric):
        return [one() if random.random() < 0.5 else item.fit(0, scope) for _ in range(count)]
    items = [one() for _ in range(count)]
    if pattern in ("rising", "falling"):
        items.sort(key=item.order_key, reverse=pattern == "falling")
    return items
