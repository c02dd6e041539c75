"""The exact chance of every total that an expression can give."""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import reduce
from math import comb
from typing import TypeAlias

from assistant.rules import limits
from assistant.rules.arithmetic import OPERATIONS, chains, stacked
from assistant.rules.bounds import bounds
from assistant.rules.expression import Brackets, Dice, Expression, Number, Product, Sum
from assistant.rules.pool import DicePool
from assistant.rules.refusal import Disallowed, at_most

Distribution: TypeAlias = dict[int, float]

NEGLIGIBLE = 1e-12
"""A run of explosions is followed until it is this unlikely."""

# In steps, each the cost of combining one pair of totals.
_STEPS_A_FACE = 20
_STEPS_A_TOTAL = 5
_STEPS_A_COMBINATION = 20


def distribution(expression: Expression) -> Distribution:
    bounds(expression)
    return _Calculation().of(expression)


def share(chances: Distribution, wanted: Callable[[int], bool]) -> float:
    """Exactly 0 or 1 when no total, or every one, is wanted."""
    return sum(chance for total, chance in chances.items() if wanted(total)) / sum(chances.values())


class _Calculation:
    """Pays for each piece of work before doing it, so that what is too costly is refused in time."""

    def __init__(self) -> None:
        self._steps = 0

    def of(self, node: Expression) -> Distribution:
        match node:
            case Dice():
                return self._of_dice(node)
            case Number():
                return {node.value: 1.0}
            case Brackets():
                return self.of(node.inner)
            case Sum():
                totals = {0: 1.0}
                for term in node.terms:
                    totals = self._combine(totals, self.of(term.operand), OPERATIONS[term.sign])
                return totals
            case Product():
                totals = self.of(node.first)
                for sign, operands in chains(node.factors, [self.of(factor.operand) for factor in node.factors]):
                    factors = reduce(lambda a, b: self._combine(a, b, lambda *pair: stacked(pair), 5), operands)
                    totals = self._combine(totals, factors, OPERATIONS[sign])
                    at_most(max(map(abs, totals)), limits.LARGEST_TOTAL, "too_large")
                return totals

    def _pay(self, steps: int) -> None:
        self._steps += steps
        if self._steps > limits.ODDS_STEPS:
            raise Disallowed("odds_too_costly")

    def _combine(
        self,
        left: Distribution,
        right: Distribution,
        operation: Callable[[int, int], int] = operator.add,
        cost: int = 1,
    ) -> Distribution:
        self._pay(len(left) * len(right) * cost + _STEPS_A_COMBINATION)
        combined: Distribution = defaultdict(float)
        for first, chance in left.items():
            for second, other_chance in right.items():
                combined[operation(first, second)] += chance * other_chance
        self._pay(len(combined) * _STEPS_A_TOTAL)
        return combined

    def _of_dice(self, dice: Dice) -> Distribution:
        self._pay(dice.sides * _STEPS_A_FACE * (1 + len(dice.operators) // 2))
        pool = DicePool(dice)
        final, exploding = _ways(pool)
        if pool.selections:
            if exploding:
                raise Disallowed("odds_unsupported")
            return self._of_selection(final, dice.count, pool.select(list(range(dice.count))))
        return self._sum_of(self._of_one_die(final, exploding), dice.count)

    def _of_one_die(self, final: Counter[int], exploding: Counter[int]) -> Distribution:
        everything = final.total() + exploding.total()
        stop, go_on = ({value: n / everything for value, n in ways.items()} for ways in (final, exploding))
        carried: Distribution = defaultdict(float)
        run = {0: 1.0}
        while sum(run.values()) > NEGLIGIBLE:
            for value, chance in run.items():
                carried[value] += chance
            run = self._combine(run, go_on)
        return self._combine(carried, stop)

    def _sum_of(self, die: Distribution, count: int) -> Distribution:
        if count == 1:
            return die
        half = self._sum_of(die, count // 2)
        doubled = self._combine(half, half)
        return self._combine(doubled, die) if count % 2 else doubled

    def _of_selection(self, ways: Counter[int], count: int, kept: list[int]) -> Distribution:
        """Deals the dice out to one value after another, from the end nearer to the kept ranks."""
        if not kept:
            return {0: 1.0}
        start, stop = kept[0], kept[-1] + 1
        from_the_top = count - start < stop
        if from_the_top:
            start, stop = count - stop, count - start
        by_dealt: dict[int, Distribution] = {0: {0: 1.0}}
        settled: Distribution = defaultdict(float)
        left = ways.total()
        for value in sorted(ways, reverse=from_the_top):
            chance, left = ways[value] / left, left - ways[value]
            after: dict[int, Distribution] = defaultdict(lambda: defaultdict(float))
            for dealt, totals in by_dealt.items():
                undealt = count - dealt
                self._pay((undealt + 1) * (len(totals) + _STEPS_A_COMBINATION + undealt // 4))
                for more in range(undealt + 1):
                    if weight := comb(undealt, more) * chance**more * (1 - chance) ** (undealt - more):
                        reached = min(dealt + more, stop)
                        added = value * max(0, reached - max(dealt, start))
                        into = settled if reached == stop else after[reached]
                        for total, so_far in totals.items():
                            into[total + added] += so_far * weight
            by_dealt = after
        return settled


def _ways(pool: DicePool) -> tuple[Counter[int], Counter[int]]:
    """The relative weights of one die's values, once rerolled: those that end its throw and those that explode."""
    standing = [face for face in pool.faces if not pool.triggers("reroll", face)]
    rerolled_once = {face for face in standing if pool.triggers("reroll_once", face)}
    rerolled = len(pool.faces) - len(standing) + len(rerolled_once)
    final: Counter[int] = Counter()
    exploding: Counter[int] = Counter()
    for face in standing:
        ways = exploding if pool.triggers("explode", face) else final
        ways[pool.worth(face)] += rerolled + (0 if face in rerolled_once else len(standing))
    return final, exploding
