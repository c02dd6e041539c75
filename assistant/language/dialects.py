"""Rewrites the notation of the rulebooks and of other dice bots into ours."""

import re

_DICE = r"\d*d(?:\d+|%|f)?"
_SECRET = re.compile(r"(?<=\s)-h\b|\[!(?=[^]]*\])|\|\|", re.IGNORECASE)
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), ours)
    for pattern, ours in (
        (r"^\+1?d20\b", "2d20kh1"),
        (r"^-1?d20\b", "2d20kl1"),
        (r"(\dd\d+)-L\b", r"\1dl1"),
        (r"(\dd\d+)-H\b", r"\1dh1"),
        (r"(\dd\d+) ((?:d1|[kd][hl]\d|k\d))\b", r"\1\2"),
        (r"\b(\d+d[-+]\d+) ?([x×]\d)", r"(\1)\2"),  # The books multiply the whole roll.
        (rf"^\[({_DICE}[-+\d]*)\] *(?=\[{_DICE})", r"\1; "),
    )
]
_MAY_BE_FOREIGN = re.compile(r"[-x×\[ ]|^\+", re.IGNORECASE)
_HAS_DICE = re.compile(r"[dD](?:[\d%]|(?<=\d.))")


def in_our_notation(text: str) -> tuple[str, bool]:
    """Also says whether the text had a mark of secrecy."""
    text = text.replace("½", "0.5")
    if not _HAS_DICE.search(text):
        return text, False
    text, marks = _SECRET.subn("", text)
    text = text.removesuffix("]") if marks and "[" not in text else text
    for pattern, ours in _REWRITES if _MAY_BE_FOREIGN.search(text) else ():
        text = pattern.sub(ours, text)
    return text.strip(), bool(marks)
