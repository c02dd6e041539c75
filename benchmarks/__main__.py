import os
import platform
from argparse import ArgumentParser

from benchmarks import limits, memory, messages, round_trip, scaling, sheets, startup, storage, uniformity, work
from benchmarks.figures import HEADING

BENCHMARKS = {
    "dice": messages.dice,
    "phrase": messages.phrase,
    "weighed": messages.weighed,
    "chatter": messages.chatter,
    "attack": messages.attack,
    "question": messages.question,
    "sheets": sheets.imports,
    "say": startup.say,
    "durable": storage.durable,
    "round-trip": round_trip.through_synapse,
    "memory": memory.of_serve,
    "length": scaling.with_length,
    "history": scaling.with_history,
    "evenings": scaling.with_evenings,
    "tables": scaling.with_tables,
    "limits": limits.refusals,
    "work": work.of_legal_messages,
    "uniformity": uniformity.of_dice,
}
QUICK_SCALE = 0.01


def main():
    parser = ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(BENCHMARKS)} (default: all)")
    parser.add_argument("--quick", action="store_true", help="a hundredth of the work: shows only that each runs")
    args = parser.parse_args()
    if unknown := set(args.names) - BENCHMARKS.keys():
        parser.error(f"no benchmark called {', '.join(sorted(unknown))}; there are {', '.join(BENCHMARKS)}")

    def sized(count):
        return max(3, round(count * QUICK_SCALE)) if args.quick else count

    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    if args.quick:
        print("Quick run: these figures are too noisy to quote.")
    print(f"\n{HEADING}")
    for name in args.names or BENCHMARKS:
        for figure in BENCHMARKS[name](sized):
            print(figure.row(), flush=True)


if __name__ == "__main__":
    main()
