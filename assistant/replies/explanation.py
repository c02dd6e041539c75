"""The shapes of a Result in words."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from assistant.limits import BUTTON_BYTES
from assistant.model.messages import Button, File
from assistant.model.text import NEW_LINE, Span, Text
from assistant.replies.fitting import clipped_name


class Explanation(Struct, frozen=True):
    text: Text
    buttons: tuple[Button, ...] = ()
    files: tuple[File, ...] = ()
    is_urgent: bool = False
    """Its buttons come before those of the rest of the reply."""


def pressable(buttons: Iterable[Button]) -> tuple[Button, ...]:
    """Without those that a player's words have made too long. A cut one could ask for something else."""
    return tuple(button for button in buttons if len(button.text.encode()) <= BUTTON_BYTES)


class Report(Struct, frozen=True):
    """What was understood, the working, what came of it, and any remarks. Empty lines are skipped."""

    icon: str
    headline: Text
    working: Sequence[Text] = ()
    verdict: Text = []
    remarks: Sequence[Text] = ()

    def text(self, name: str = "") -> Text:
        gap = " " if self.headline and self.headline[0].text.startswith("→") else " · "
        opening = f"{self.icon} {clipped_name(name)}{gap}" if name else f"{self.icon} "
        text = [Span(opening), *self.headline]
        for line in (*self.working, self.verdict, *self.remarks):
            if line:
                text.append(NEW_LINE)
                text += line
        return text


def headed(icon: str, name: str, text: Text) -> Text:
    return [Span(f"{icon} {name} · " if name else f"{icon} "), *text]
