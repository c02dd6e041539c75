"""The adapter printed in docs/new-network.md, run as a program against a small IRC server."""

import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.support.serve import PATIENCE_SECONDS, clean_environment

PAGE = Path(__file__).parents[3] / "docs" / "new-network.md"
EXAMPLE = re.search(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]


@contextmanager
def admitted(server):
    """Yields a function that sends one line and returns the bot's next line that starts as expected."""
    connection, _ = server.accept()
    connection.settimeout(PATIENCE_SECONDS)
    with connection, connection.makefile(encoding="utf-8") as lines:

        def exchange(sent, expected):
            connection.sendall(f"{sent}\r\n".encode())
            return next(line.strip() for line in lines if line.startswith(expected))

        assert exchange(":server 001 regista :Welcome", "JOIN") == "JOIN #taverna"
        yield exchange


def test_the_example_is_under_100_lines():
    assert len(EXAMPLE.splitlines()) < 100


def test_the_example_plays_reconnects_and_stops(tmp_path):
    (tmp_path / "irc.py").write_text(EXAMPLE, encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(PATIENCE_SECONDS)
        command = [sys.executable, "irc.py", "127.0.0.1", str(server.getsockname()[1]), "#taverna", "data"]
        bot = subprocess.Popen(command, cwd=tmp_path, env=clean_environment(tmp_path))
        try:
            with admitted(server) as exchange:
                assert exchange("PING :one", "PONG") == "PONG :one"
                roll = exchange(":ada!a@host PRIVMSG #taverna :tiro Scassinare 9 al buio -5", "NOTICE #taverna")
                assert re.search(r"ada · Scassinare 9 .*→ 4", roll)
            with admitted(server) as exchange:
                assert "Stealth 12" in exchange(":bo!b@host PRIVMSG regista :roll Stealth 12", "NOTICE bo")
                bot.terminate()
                assert bot.wait(PATIENCE_SECONDS) == 0
        finally:
            bot.kill()
            bot.wait()
