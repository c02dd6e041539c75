"""The syntax tree of dice notation: what was asked for, before anything is rolled."""

from typing import Literal, TypeAlias

from msgspec import Struct

Comparison: TypeAlias = Literal["=", "<", "<=", ">", ">="]


class Node(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Number(Node, frozen=True):
    value: int
    label: str = ""


class DiceOperator(Struct, frozen=True, omit_defaults=True):
    """`value` counts dice for keep and drop, and is a face otherwise; exploding on None is on the highest face."""

    kind: Literal[
        "keep_highest", "keep_lowest", "drop_highest", "drop_lowest", "reroll", "reroll_once", "explode", "minimum"
    ]
    value: int | None = None
    comparison: Comparison = "="


class Dice(Node, frozen=True):
    """Percentile dice have 100 sides and Fudge dice 3."""

    count: int
    sides: int
    operators: tuple[DiceOperator, ...] = ()
    kind: Literal["plain", "percentile", "fudge"] = "plain"
    label: str = ""


class Term(Struct, frozen=True):
    sign: Literal["+", "-"]
    operand: "Expression"


class Sum(Node, frozen=True):
    terms: tuple[Term, ...]


class Factor(Struct, frozen=True):
    """`*` is arithmetic, `/` rounds down, and consecutive `x` factors stack as rule multipliers."""

    operator: Literal["*", "/", "x"]
    operand: "Expression"


class Product(Node, frozen=True):
    first: "Expression"
    factors: tuple[Factor, ...]


class Brackets(Node, frozen=True):
    inner: "Expression"


Expression: TypeAlias = Number | Dice | Sum | Product | Brackets


def terms_of(expression: Expression) -> tuple[Term, ...]:
    return expression.terms if isinstance(expression, Sum) else (Term("+", expression),)


def constant(value: int, label: str = "") -> Term:
    return Term("-" if value < 0 else "+", Number(abs(value), label))


def plus(dice: Dice, adds: int) -> Expression:
    return Sum((Term("+", dice), constant(adds))) if adds else dice
