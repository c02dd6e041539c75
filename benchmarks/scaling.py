"""How the CPU time of a message grows with its length, a table's history or campaign, and the number of tables."""

import time
from itertools import islice
from statistics import mean, median

from assistant import Assistant, Incoming
from benchmarks import inputs
from benchmarks.figures import Figure

MESSAGES = 1000
HISTORY = 1_000_000
TABLES = 10_000
EVENINGS = 52
WEEK = 7 * 24 * 3600
NARRATION = "la nebbia sale dal porto e le campane suonano piano mentre noi aspettiamo in silenzio "
# "Not at all" allows for noise and for a database that no longer fits the processor's caches.
FLAT = 1.25


def with_length(sized):
    assistant = Assistant()
    for kind, texts, intent in (("chatter", inputs.chatter(), "none"), ("a roll", inputs.phrases(), "success_roll")):
        usual = list(islice(texts, sized(MESSAGES)))
        longer = [_lengthened(text, 10) for text in islice(texts, len(usual))]
        pairs = [
            [_seconds(assistant, Incoming(text, addressed=False, direct=True), intent) for text in pair]
            for pair in zip(usual, longer, strict=True)
        ]
        lengths = f"{mean(map(len, longer)):.0f} characters against {mean(map(len, usual)):.0f}"
        yield _growth(f"Ten times the length, {kind}", pairs, 10, lengths)


def with_history(sized):
    rolls = sized(HISTORY)
    fresh, old = Assistant(), Assistant()
    for number, text in enumerate(islice(inputs.dice(), rolls)):
        old.handle(Incoming(text, id=f"old {number}", direct=True))
    phrases = islice(inputs.phrases(), sized(MESSAGES))
    for kind, texts, intent in (
        ("A roll", phrases, "success_roll"),
        ("`/storico`", ["/storico"] * sized(MESSAGES), "history"),
        ("`/statistiche`", ["/statistiche"] * sized(20), "stats"),
    ):
        messages = [Incoming(text, id=f"{kind} {number}", direct=True) for number, text in enumerate(texts)]
        pairs = [[_seconds(assistant, message, intent) for assistant in (fresh, old)] for message in messages]
        yield _growth(f"{kind} after {rolls:,} rolls", pairs, FLAT, "beside a new table")


def with_evenings(sized):
    month, year = _campaign(4), _campaign(sized(EVENINGS))
    for kind, text, intent in (
        ("A roll from the sheet", "tiro Furtività -2", "success_roll"),
        ("A booking", "aggiungi 2 frecce all'inventario", "inventory"),
        ("A question on the notes", "come si chiamava il duca?", "note"),
        ("A recap", "/riassunto", "recap"),
    ):
        messages = [Incoming(text, user="ada", id=f"{kind} {number}", direct=True) for number in range(sized(100))]
        pairs = [[_seconds(assistant, message, intent) for assistant in (month, year)] for message in messages]
        yield _growth(f"{kind} after {sized(EVENINGS)} evenings", pairs, FLAT, "beside 4 evenings")


def _campaign(evenings):
    """Each evening has 150 rolls, 20 bookings, 8 notes and an award."""
    now = [time.time() - evenings * WEEK]
    assistant = Assistant(clock=lambda: now[0])
    opening = [("gm", "/gm io"), ("ada", "/scheda Ilde: FO 11, DE 13, Furtività 12"), ("gm", "/nota il duca è Aldo")]
    for week in range(evenings):
        evening = [
            *[("ada", "tiro Furtività")] * 150,
            *[("ada", "/inventario +2 frecce")] * 20,
            *(("gm", f"/nota {week}.{number} {NARRATION}") for number in range(8)),
            ("gm", "/punti 3 a tutti"),
            ("gm", "/riassunto chiudi"),
        ]
        for user, text in evening if week else opening + evening:
            now[0] += 60
            assistant.handle(Incoming(text, user=user, direct=True))
        now[0] += WEEK
    return assistant


def with_tables(sized):
    tables = sized(TABLES)
    alone, crowded = Assistant(), Assistant()
    phrases = inputs.phrases()

    def roll(text, table):
        return Incoming(text, chat=f"c{table}", user=f"u{table}", id=text, direct=True)

    for table in range(tables):
        crowded.handle(roll(next(phrases), table))
    pairs = [
        (
            _seconds(alone, roll(next(phrases), 0), "success_roll"),
            _seconds(crowded, roll(next(phrases), table), "success_roll"),
        )
        for table in range(0, tables, max(1, tables // sized(MESSAGES)))
    ]
    yield _growth(f"A roll among {tables:,} tables", pairs, FLAT, "beside one table")


def _lengthened(text, times):
    story = (NARRATION * times)[: len(text) * (times - 1)].rpartition(" ")[0]
    return f"{story}. {text}"


def _seconds(assistant, incoming, intent):
    """Infinite if the message was read as something else, so that a misreading cannot pass for speed."""
    began = time.process_time()
    answer = assistant.handle(incoming)
    return time.process_time() - began if answer.intent == intent else float("inf")


def _growth(work, pairs, reach, detail):
    small, large = (median(column) for column in zip(*pairs, strict=True))
    return Figure(
        work, large / small, "×", reach, detail=f"{large * 1e6:.0f} µs against {small * 1e6:.0f} µs; {detail}"
    )
