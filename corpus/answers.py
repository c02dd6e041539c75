"""Judges replies to the rules questions of corpus/questions/: `python -m corpus.answers FILE...`."""

import re
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

from msgspec import Struct, json

from assistant import Answer, Incoming
from corpus.cases import new_assistant

_READ_CHARACTERS = 400
_NO_PART_OF_THE_ANSWER = re.compile(r"^(?:📖 [^\d\n]*|(?:Try|Prova):.*)$", re.MULTILINE)
_PLAIN_MARKS = str.maketrans("−–×", "--x")
_ROLLS = ("dice", "success_roll", "d20_check", "reaction", "quick_contest", "regular_contest")


class Asked(Struct, frozen=True):
    kind: str
    text: str
    before: tuple[str, ...] = ()
    must: tuple[str, ...] = ()


def verdict(asked: Asked, answer: Answer) -> str:
    if asked.kind == "outside":
        return "right" if answer.intent == "unknown" else "misleading"
    if answer.intent in ("unknown", "clarify"):
        return "declined"
    opening = "\n".join(reply.text for reply in answer.replies)[:_READ_CHARACTERS]
    opening = re.sub(r"(?<=\d),(?=\d)", ".", _NO_PART_OF_THE_ANSWER.sub("", opening).translate(_PLAIN_MARKS))
    has_rolled = answer.intent in _ROLLS or bool(answer.facts.get("rolls"))
    return "right" if not has_rolled and all(re.search(each, opening, re.I) for each in asked.must) else "misleading"


def judged(path: Path) -> list[tuple[Asked, str]]:
    found = []
    with closing(new_assistant()) as assistant:
        for number, line in enumerate(path.read_bytes().splitlines()):
            asked, own = json.decode(line, type=Asked), str(number)
            said = (*asked.before, asked.text)
            answers = [assistant.handle(Incoming(text, chat=own, user=own, addressed=True)) for text in said]
            found.append((asked, verdict(asked, answers[-1])))
    return found


if __name__ == "__main__":
    counts = Counter((asked.kind, found) for name in sys.argv[1:] for asked, found in judged(Path(name)))
    for (kind, found), count in sorted(counts.items()):
        print(f"{kind:10} {found:11} {count}")
