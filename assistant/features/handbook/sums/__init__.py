"""Works out a card's rule for the numbers and choices of a question. Nothing here has dice."""

from collections.abc import Callable, Mapping

from assistant.features.handbook.given import Given
from assistant.features.handbook.sums import blows, body, outcomes, wounds

SUMS: dict[str, Callable[[Given], Mapping[str, object]]] = {**blows.SUMS, **body.SUMS, **outcomes.SUMS, **wounds.SUMS}
"""By card. Each gives the values for the card's `worked` lines."""


def worked_out(card: str, given: Given) -> Mapping[str, object]:
    """Empty when the question does not give enough."""
    try:
        return SUMS[card](given)
    except LookupError:
        return {}
