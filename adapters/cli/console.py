"""`regista chat`: a table in the terminal, where one person can speak as every player."""

import getpass
import os
import re
import shlex
import sys
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from rich.console import Console
from rich.text import Text

from adapters.cli.attachments import read_attachment
from adapters.runtime.data_folder import make_folder
from assistant import Assistant, File, Incoming, Reply, StorageError

NETWORK = "console"
TABLE = "table"
DEFAULT_LANGUAGE = "it"
PLAYER = ("giocatore", "player")
PRIVATE = ("privato", "private")
QUIT = ("esci", "quit", "exit")
IMPORT = ("importa", "import")
STYLES = {"plain": "", "bold": "bold", "italic": "italic", "code": "cyan", "block": ""}

_COMMAND = re.compile(r"[/!](\w+)\s*(.*)", re.DOTALL)


def chat(folder: Path, name: str | None) -> None:
    make_folder(folder)
    with closing(Assistant(folder)) as assistant:
        table = ConsoleTable(assistant, folder / "files", name or _login())
        if sys.stdin.isatty() and sys.stdout.isatty():
            from adapters.cli.prompt import typed_lines

            table.welcome()
            lines = typed_lines(table.prompt, table.suggestions, IMPORT, folder / "history")
        else:
            lines = (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)
        for line in filter(None, map(str.strip, lines)):
            if not table.hear(line):
                break


class ConsoleTable:
    def __init__(self, assistant: Assistant, downloads: Path, host: str) -> None:
        self._assistant = assistant
        self._downloads = downloads
        self._screen = Console(soft_wrap=not sys.stdout.isatty())
        self._host = self._speaker = host
        self._names = {host.casefold(): host}
        self._private = False
        self._buttons: dict[str, str] = {}
        """For each button last shown, the id of the reply that carried it."""
        locale = (os.environ.get("LC_ALL") or os.environ.get("LANG", ""))[:2]
        self._lang = locale if locale in assistant.languages() else DEFAULT_LANGUAGE

    def welcome(self) -> None:
        self._screen.print(Text(self._label("console_welcome"), "bold"))
        self._screen.print(Text(self._label("console_keys"), "dim"), end="\n\n")

    def prompt(self) -> str:
        return f"{'🔒 ' if self._private else ''}{self._speaker}> "

    def suggestions(self) -> dict[str, str]:
        """What Tab offers, each with its description."""
        menu = {f"/{command}": description for command, description in self._assistant.menu(self._lang)}
        own = [f"/{command}" for command in (*PLAYER, *PRIVATE, *QUIT, *IMPORT)]
        return dict.fromkeys(self._buttons, "") | menu | {command: menu.get(command, "") for command in own}

    def hear(self, line: str) -> bool:
        """False when the player leaves."""
        found = _COMMAND.fullmatch(line)
        command, argument = (found[1].lower(), found[2]) if found else ("", "")
        if command in QUIT:
            return False
        if command in PLAYER:
            name = argument or self._host
            self._speaker = self._names.setdefault(name.casefold(), name)
        elif command in PRIVATE:
            self._private = not self._private
        elif command in IMPORT and argument:
            self._import(command, _typed_path(argument))
        else:
            self._send(line)
        return True

    def _import(self, command: str, path: Path) -> None:
        try:
            file = read_attachment(path)
        except OSError:
            self._complain(self._label("console_unreadable").format(path=path))
        else:
            self._send(f"/{command}", file)

    def _send(self, text: str, file: File | None = None) -> None:
        user = self._speaker.casefold()
        incoming = Incoming(
            text,
            NETWORK,
            f"private {user}" if self._private else TABLE,
            user,
            self._speaker,
            private=self._private,
            admin=self._speaker == self._host,
            reply_to=self._buttons.get(text),
            lang=self._lang,
            file=file,
            direct=True,
        )
        try:
            answer = self._assistant.handle(incoming)
        except StorageError as error:
            self._complain(str(error))
            return
        self._lang = answer.lang
        self._buttons = {button.text: reply.id for reply in answer.replies for button in reply.buttons}
        for reply in answer.replies:
            self._show(reply)

    def _show(self, reply: Reply) -> None:
        reader = reply.to.id.removeprefix("private ")
        if reply.to.kind == "user" or reply.to.id != TABLE:
            notice = self._label("console_private").format(name=self._names.get(reader, reader))
            self._screen.print(Text(f"🔒 {notice}", "magenta"))
        self._screen.print(Text.assemble(*((span.text, STYLES[span.style]) for span in reply.spans)))
        for button in reply.buttons:
            self._screen.print(Text.assemble((f"  ↳ {button.label}: ", "dim"), (button.text, STYLES["code"])))
        for file in reply.files:
            try:
                saved = self._label("console_saved").format(path=_save(file, self._downloads))
            except OSError:
                self._complain(self._label("console_unsaved").format(path=self._downloads / file.name))
            else:
                self._screen.print(Text(f"📎 {saved}", "green"), soft_wrap=True)  # A path to copy whole.
        self._screen.line()

    def _complain(self, problem: str) -> None:
        self._screen.print(Text(problem, "red"), end="\n\n")

    def _label(self, name: str) -> str:
        return self._assistant.label(name, self._lang)


def _login() -> str:
    with suppress(KeyError, OSError):  # A container's user may have no name.
        return getpass.getuser().capitalize()
    return "Player"


def _typed_path(typed: str) -> Path:
    """A file dragged into a terminal arrives in quotes, or with its spaces escaped."""
    with suppress(ValueError):
        if len(words := shlex.split(typed)) == 1:
            typed = words[0]
    return Path(os.path.expanduser(typed))  # noqa: PTH111 (Path.expanduser raises for an unknown ~user)


def _save(file: File, folder: Path) -> Path:
    """Never over an earlier file."""
    folder.mkdir(exist_ok=True)
    first = folder.absolute() / Path(file.name).name
    names = (first.with_stem(f"{first.stem}-{number}") if number > 1 else first for number in count(1))
    path = next(name for name in names if not name.exists())
    path.write_bytes(file.data)
    return path
