"""Reads repeated attempts: how many, and what each failure costs."""

from msgspec.structs import replace

from assistant.features.checks.values import Attempts
from assistant.language.game.phrase import Phrase
from assistant.language.game.read.checks import ReadCheck, read_check
from assistant.language.scanner import Token

_REACH = 3


def read_attempts(phrase: Phrase) -> tuple[Attempts, ReadCheck] | None:
    """None without a count or an "until it works": "ritento Scassinare 9" is one more roll."""
    measures = [measure for measure in phrase.of("MEASURE") if not phrase.has_in_clause(measure, "past")]
    tries = next((measure for measure in measures if measure.value[0] == "times"), None)
    if tries is None and not phrase.has("until_success"):
        return None
    costs = [measure for measure in measures if measure is not tries and phrase.has_in_clause(measure, "each")]
    penalty = next((modifier for modifier in phrase.of("MODIFIER") if _is_per_try(phrase, modifier)), None)
    read = read_check(phrase, {chunk for chunk in (tries, penalty, *costs) if chunk})
    if read.level is None and not read.name:
        return None
    amounts = dict(cost.value for cost in costs)
    # The words about costs and stopping would otherwise come back as notes.
    plain = tries is not None and not (costs or penalty or phrase.has("until_success"))
    attempts = Attempts(
        read.check if plain else replace(read.check, notes=()),
        tries=int(tries.value[1]) if tries else None,
        fp_cost=int(amounts.get("fp", 0)),
        hp_cost=int(amounts.get("hp", 0)),
        penalty=abs(int(penalty.value)) if penalty else 0,
        seconds_each=amounts.get("time"),
    )
    return attempts, read


def _is_per_try(phrase: Phrase, modifier: Token) -> bool:
    near = [c for c in phrase.span(modifier.at - _REACH, modifier.at + _REACH) if c.clause == modifier.clause]
    return modifier.value < 0 and phrase.has_between(near[0].start, near[-1].end, "each")
