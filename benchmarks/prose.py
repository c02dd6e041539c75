"""How often ordinary prose gets a reply. Usage: python -m benchmarks.prose [--in-play] FILE... (one message a line).

With --in-play the lines are said in turn by the GM and the players of a table whose turn order is running.
"""

import sys
from itertools import cycle
from pathlib import Path

from corpus.cases import NAMES, Case, Table, incoming, new_assistant, reach

IN_PLAY = Table(
    setup=(
        "gm: /gm io",
        "ada: /scheda Mirtilla: FO 11, DE 13, IN 12, SA 10, Scassinare 14, Furtività 12, Spada 13 1d+1 taglio",
        "bruno: /scheda Grog: FO 14, DE 10, IN 9, SA 12, Rissa 13, Intimidire 11, Nuotare 12",
        "carla: /scheda Nives: FO 9, DE 11, IN 14, SA 10, Pronto Soccorso 14, Storia 13, Luce 12",
        "gm: /png Orco: FO 14, DE 11, IN 8, SA 12",
        "gm: /condizione buio -5",
        "gm: /iniziativa",
    )
)


def main(arguments: list[str]) -> None:
    table = IN_PLAY if "--in-play" in arguments else Table()
    paths = [Path(each) for each in arguments if each != "--in-play"]
    lines = {line for path in paths for line in path.read_text(encoding="utf-8").splitlines() if line.strip()}
    assistant, answered, seated = new_assistant(), 0, None
    for line, user in zip(sorted(lines), cycle(NAMES)):
        # Each reply may have changed the table, so the next line meets a new one.
        case = Case(line, "none", user=user, at=table, chat=str(answered))
        if seated != case.chat:
            reach(assistant, case)
            seated = case.chat
        answer = assistant.handle(incoming(case))
        if answer.replies:
            answered += 1
            print(f"{answer.intent}: {user}: {line}")
    print(f"{answered} replies to {len(lines)} lines")


if __name__ == "__main__":
    main(sys.argv[1:])
