"""Line editing for the console: history and completion."""

from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

Suggestions = Callable[[], dict[str, str]]


class TableCompleter(Completer):
    """Completes commands and buttons, and paths after the commands that take a file."""

    def __init__(self, suggestions: Suggestions, file_commands: Collection[str]) -> None:
        self._suggestions = suggestions
        self._file_commands = file_commands

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        typed = document.text_before_cursor
        command, space, path = typed.partition(" ")
        if space and command[1:].lower() in self._file_commands:
            yield from PathCompleter(expanduser=True).get_completions(Document(path), complete_event)
            return
        for suggestion, description in self._suggestions().items():
            if suggestion.lower().startswith(typed.lower()):
                yield Completion(suggestion, -len(typed), display_meta=description)


def typed_lines(
    prompt: Callable[[], str], suggestions: Suggestions, file_commands: Collection[str], history: Path
) -> Iterator[str]:
    """Ends at Ctrl-D, or at Ctrl-C on an empty line; Ctrl-C otherwise drops the line."""
    session: PromptSession[str] = PromptSession(
        lambda: [("bold", prompt())],
        history=FileHistory(history),
        auto_suggest=AutoSuggestFromHistory(),
        completer=TableCompleter(suggestions, file_commands),
        complete_while_typing=False,
    )
    while True:
        try:
            yield session.prompt()
        except EOFError:
            return
        except KeyboardInterrupt:
            if not session.default_buffer.text:
                return
