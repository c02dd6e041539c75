"""How often ordinary prose gets a reply. Usage: python -m benchmarks.prose FILE... (one message a line)."""

import sys
from pathlib import Path

from assistant import Assistant, Incoming


def main(paths: list[str]) -> None:
    assistant = Assistant()
    lines = {line for path in paths for line in Path(path).read_text(encoding="utf-8").splitlines() if line.strip()}
    answered = 0
    for number, line in enumerate(sorted(lines)):
        answer = assistant.handle(Incoming(line, chat=str(number), addressed=False, direct=True))
        if answer.replies:
            answered += 1
            print(f"{answer.intent}: {line}")
    print(f"{answered} replies to {len(lines)} lines")


if __name__ == "__main__":
    main(sys.argv[1:])
