"""Turns labelled lines into training examples: every reading of a line is acted out, and judged by its label."""

import hashlib
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from multiprocessing import Pool
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from assistant import Answer, Assistant, catalog
from assistant.composing import compose
from assistant.language import scorer
from assistant.language.evidence import Features
from assistant.language.reader import Trace
from assistant.model.intent import Intent, Unclear
from assistant.model.notices import Silence
from assistant.pipeline import act, facts_of, understood
from assistant.play.audience import outgoing
from assistant.play.context import Glances
from assistant.play.exchange import Exchange
from assistant.storage import senders
from corpus.cases import NOW, Case, Table, incoming, load, new_assistant, reach, verdict

CORPUS = Path(__file__).parents[1] / "corpus"
# A held line must come out right. One that no reading gets right only teaches a little doubt.
_HELD_WEIGHT = 10.0
_UNREAD_WEIGHT = 0.25
_STOCK_TABLES = CORPUS / "training" / "70-library.jsonl"
_ASKS_FOR_NOTHING = {"none", "rule", "unknown", "courtesy"}


class Example(Struct):
    """The last verdict is that of talk, or a question, which has no features."""

    weight: float
    candidates: list[Features]
    verdicts: list[str]
    digest: bytes = b""


def examples() -> list[Example]:
    paths = [*sorted(CORPUS.glob("training/*.jsonl")), *sorted(CORPUS.glob("held/*.jsonl"))]
    with Pool(2) as pool:
        return [example for found in pool.map(examples_in, paths, chunksize=1) for example in found]


def digest(found: list[Example]) -> str:
    """Changes whenever training would give other weights."""
    hashed = hashlib.sha256(Path(__file__).with_name("train.py").read_bytes())
    hashed.update(b"".join(example.digest for example in found))
    return hashed.hexdigest()[:16]


def _with_digest(example: Example) -> Example:
    features = [([name for name, _ in candidate], sorted(candidate[-1][1])) for candidate in example.candidates]
    return replace(example, digest=hashlib.sha256(repr((example.weight, example.verdicts, features)).encode()).digest())


def examples_in(path: Path) -> list[Example]:
    scorer.forget_weights()  # So that the old weights have no say in what the earlier messages do.
    assistant = new_assistant()
    db = assistant._store.db
    empty, tables, found = db.serialize(), {}, []
    for labelled in _seated(load(path)) if path.parent.name == "training" else load(path):
        case = replace(labelled, chat="table")
        if case.table not in tables:
            db.deserialize(empty)
            reach(assistant, replace(case, before=(), reply=False))
            tables[case.table] = db.serialize()
        db.deserialize(tables[case.table])
        assistant._pipeline.glances = Glances()
        reply_to = reach(assistant, replace(case, at=replace(case.at, setup=())))
        if example := _example(assistant, case, reply_to):
            held = _HELD_WEIGHT if path.parent.name == "held" else 1
            found.append(_with_digest(replace(example, weight=example.weight * held)))
    return found


def _seated(cases: list[Case]) -> Iterator[Case]:
    """Half of the lines that were written without a table are given one, unless its system would change them."""
    gurps = [
        case.at.setup
        for case in load(_STOCK_TABLES)
        if any("/scheda" in line and "FO " in line for line in case.at.setup)
    ]
    tables = cycle(dict.fromkeys((setup, user) for setup in gurps for user in ("ada", "gm")))
    for number, case in enumerate(cases):
        if (
            number % 2
            and not case.table
            and "modifier" not in case.facts
            and case.intent not in ("clarify", "d20_check")
        ):
            setup, user = next(tables)
            case = replace(case, table=repr(setup), at=Table(setup=setup), user=user)
        yield case


def _example(assistant: Assistant, case: Case, reply_to: str | None) -> Example | None:
    exchange, trace = _exchange(assistant, case, reply_to), Trace()
    trace.weighs_all = True
    understood(exchange, assistant._pipeline.glances.context(exchange), trace)
    if not trace.candidates or trace.phrase is None or trace.phrase.command:
        return None
    weight = 1.0
    if _ASKS_FOR_NOTHING.issuperset(case.intents) and "effective" not in case.facts:
        # A verdict on dice already rolled is an answer about the rules too.
        judge = partial(_judged, assistant, case, reply_to)
        verdicts = [judge(each.intent) if each.label == "verdict" else "wrong" for each, _ in trace.candidates] + [
            "right"
        ]
    else:
        known: dict[str, str] = {}
        for candidate, _ in trace.candidates:
            if repr(candidate.intent) not in known:
                known[repr(candidate.intent)] = _judged(assistant, case, reply_to, candidate.intent)
        verdicts = [known[repr(candidate.intent)] for candidate, _ in trace.candidates]
        otherwise = catalog.READER.otherwise(trace.phrase) if trace.phrase.addressed else None
        verdicts.append(_judged(assistant, case, reply_to, otherwise))
    if "right" not in verdicts and case.shows:
        return None  # It may take two readings together, and then teaches nothing about either.
    if "right" not in verdicts:
        if trace.is_exact or case.table == repr(case.at.setup):
            return None
        verdicts = ["right" if isinstance(each.intent, Unclear) else "wrong" for each, _ in trace.candidates] + [
            "right"
        ]
        weight = _UNREAD_WEIGHT
    features = [each for _, each in trace.candidates]
    return Example(weight, features, verdicts)


def _exchange(assistant: Assistant, case: Case, reply_to: str | None) -> Exchange:
    db, message = assistant._store.db, incoming(case, reply_to)
    return Exchange(catalog.GAME, db, message, senders.find(db, message), NOW)


def _judged(assistant: Assistant, case: Case, reply_to: str | None, intent: Intent | None) -> str:
    if intent is None:
        return verdict(case, Answer("none", ""))
    exchange = _exchange(assistant, case, reply_to)
    exchange.lang = case.lang or "it"
    exchange.db.execute("BEGIN")
    try:
        exchange.sender = senders.take(exchange.db, exchange.incoming, exchange.sender, exchange.lang)
        result = act(intent, exchange)
        is_looked_at = (case.secret or case.shows or case.hides) and not isinstance(result, Silence)
        replies = tuple(compose(each, exchange.name) for each in outgoing(exchange, result)) if is_looked_at else ()
        return verdict(case, Answer(result.intent, exchange.lang, facts_of(result, exchange), replies))
    finally:
        exchange.db.rollback()
