"""The notes, the lists and the party's inventory as rows of a spreadsheet."""

from collections.abc import Iterable, Iterator

from assistant.model.papers import Note, Paper, RandomList, Stash
from assistant.replies.writer import Writer


def paper_rows(papers: Iterable[Paper], writer: Writer) -> Iterator[tuple[object, ...]]:
    yield writer.term("kind"), writer.term("name"), writer.term("from"), writer.term("to"), writer.term("text")
    for paper in papers:
        match paper.content:
            case Note(number, text):
                yield writer.term("note"), number, None, None, text
            case RandomList(name, rows):
                yield from ((writer.term("list"), name, row.low, row.high, row.text) for row in rows)
            case Stash(items):
                yield from ((writer.term("inventory"), item.name, None, None, item.amount) for item in items)
