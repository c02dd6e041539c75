"""The `regista` command. Each subcommand imports what it needs when it runs, so that `say` starts fast."""

import gc
import io
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from adapters.network import SetupError
from assistant import Incoming, StorageError

EXIT_INTERRUPTED = 130


def main() -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    os.umask(0o077)  # Whatever is written may hold secret rolls or keys.
    parser = _parser()
    args = parser.parse_args()
    try:
        if args.version:
            return _version()
        if args.run is None:
            parser.print_help()
            return 0
        status: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has left. Without this, Python complains when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except StorageError as error:
        print(f"regista: Cannot use the database: {error}", file=sys.stderr)
        return 1
    except (SetupError, OSError) as error:
        print(f"regista: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    finally:
        gc.freeze()  # Spares the last search for garbage, a fifth of the time of `say`.
    return status


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="regista", description="A tabletop assistant for Telegram and Matrix.")
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    parser.set_defaults(run=None)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    say = commands.add_parser("say", help="answer one message and keep nothing")
    say.add_argument("text", nargs="+", metavar="TEXT", help='such as "tiro Scassinare 9 al buio -5"')
    say.add_argument("--lang", type=str.lower, help="answer in this language (it, en), not in the message's")
    say.add_argument("--dice", type=_faces, metavar="2,5,5", help="faces to use in place of random ones")
    say.add_argument("--json", action="store_true", help="print the line that `pipe` would")
    say.add_argument("--explain", action="store_true", help="show why the message was read as it was")
    say.set_defaults(run=_say)

    chat = commands.add_parser("chat", help="play at a table in the terminal")
    chat.add_argument("--data", type=Path, metavar="DIR", help="keep the table here, not under the data folder")
    chat.add_argument("--name", help="your name at the table (default: your login)")
    chat.set_defaults(run=_chat)

    pipe = commands.add_parser("pipe", help="JSON Lines in and out, for other programs")
    pipe.add_argument("--data", type=Path, metavar="DIR", help="keep the tables here, not in memory")
    pipe.set_defaults(run=_pipe)

    serve = commands.add_parser("serve", help="run every configured network until SIGINT or SIGTERM")
    serve.set_defaults(run=_serve)

    doctor = commands.add_parser("doctor", help="check settings, storage and credentials")
    doctor.set_defaults(run=_doctor)

    backup = commands.add_parser("backup", help="copy the database, even while `serve` runs")
    backup.add_argument("target", type=Path, nargs="?", default=Path(), help="a new file, or a folder (default: .)")
    backup.set_defaults(run=_backup)

    restore = commands.add_parser("restore", help="put a backup in place of the database, with `serve` stopped")
    restore.add_argument("backup", type=Path, help="a file that `backup` made")
    restore.add_argument("--matrix", type=Path, metavar="DIR", help="a copy of matrix/ (default: the one beside it)")
    restore.set_defaults(run=_restore)

    for command in (chat, serve, doctor, backup, restore):
        command.add_argument("--config", type=Path, metavar="FILE", help="a TOML file of settings")
    return parser


def _faces(typed: str) -> tuple[int, ...]:
    try:
        return tuple(int(face) for face in typed.replace(",", " ").split())
    except ValueError:
        raise ArgumentTypeError("give whole numbers separated by commas, such as 2,5,5") from None


def _version() -> int:
    from importlib.metadata import version

    print("regista", version("aiuto-regista"))
    return 0


def _say(args: Namespace) -> int:
    gc.disable()  # Loading makes many objects and hardly any garbage.
    from assistant import Assistant

    assistant = Assistant()
    if args.lang:
        if args.lang not in assistant.languages():
            raise SetupError(f"--lang must be one of: {', '.join(assistant.languages())}")
        assistant.handle(Incoming(f"/language {args.lang}", direct=True))
    text = " ".join(args.text).encode(errors="replace").decode()
    incoming = Incoming(text, dice=args.dice, direct=True)
    explanation = assistant.explain(incoming) if args.explain else None
    answer = assistant.handle(incoming)
    if args.json:
        from adapters.cli.pipe import answer_line

        sys.stdout.buffer.write(answer_line(answer, explanation))
    else:
        print("\n\n".join(filter(None, ["\n".join(explanation or ()), *(reply.text for reply in answer.replies)])))
    return 0


def _chat(args: Namespace) -> int:
    from adapters.cli.console import chat
    from adapters.runtime.settings import load_settings

    chat(args.data or load_settings(args.config).data_dir / "console", args.name)
    return 0


def _pipe(args: Namespace) -> int:
    from contextlib import closing

    from adapters.cli.pipe import run_pipe
    from assistant import Assistant

    with closing(Assistant(args.data)) as assistant:
        run_pipe(assistant, sys.stdin.buffer, sys.stdout.buffer)
    return 0


def _serve(args: Namespace) -> int:
    from adapters.runtime.settings import load_settings
    from adapters.serve import serve

    serve(load_settings(args.config))
    return 0


def _doctor(args: Namespace) -> int:
    from adapters.cli.doctor import doctor

    return 0 if doctor(args.config) else 1


def _backup(args: Namespace) -> int:
    from adapters.cli.backup import back_up
    from adapters.runtime.settings import load_settings

    back_up(load_settings(args.config).data_dir, args.target)
    return 0


def _restore(args: Namespace) -> int:
    from adapters.cli.backup import restore
    from adapters.runtime.settings import load_settings

    restore(load_settings(args.config).data_dir, args.backup, args.matrix)
    return 0
