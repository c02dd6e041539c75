"""Scores the block reader on labelled blocks. Usage: python -m benchmarks.blocks [--show] FILE..."""

import sys
from pathlib import Path

from assistant.features.sheets.block import read_block
from corpus.stat_blocks import judge, load


def main(arguments):
    blocks = [block for path in arguments if path != "--show" for block in load(Path(path))]
    right = wrong = lacking = 0
    for block in blocks:
        read = read_block(block.text.strip(), block.lang)
        verdict = judge(block, read.sheet)
        right, wrong, lacking = (
            right + (not verdict.missed),
            wrong + bool(verdict.wrong),
            lacking + len(verdict.lacking),
        )
        if "--show" in arguments and (verdict.missed or verdict.wrong or verdict.lacking):
            print(f"{block.name}: missed {verdict.missed}, wrong {verdict.wrong}, lacking {verdict.lacking}")
    labelled = sum(len(block.skills) + len(block.weapons) + len(block.advantages) for block in blocks)
    print(f"{len(blocks)} blocks: {right} right ({right / len(blocks):.1%}), {wrong} with a wrong value", end="")
    print(f" ({wrong / len(blocks):.1%}); {lacking} of {labelled} other skills, weapons and advantages lacking")


if __name__ == "__main__":
    main(sys.argv[1:])
