"""The steps to a first sheet, and what is said along them."""

from typing import Any

from assistant.model.intent import Intent
from assistant.model.result import Result
from assistant.model.sheet import Sheet
from assistant.replies.writer import later

KIND = "first_sheet"
STEPS = ("name", "game", "build", "skills", "weapon", "armor")
DONE, LATER, HERE = later("Done"), later("Later"), later("Here")
ONLY_HIT_POINTS = later("Noted. And how many hit points?")
UNREAD = later("I did not understand that.")
TAKEN = later("Someone at the table already has that name.")
GLOSSES = {
    "gurps": later("ST is strength, DX agility, IQ wits and HT health: 10 is average, and 13 is very good."),
    "d20": later(
        "Str is strength, Dex agility, Con health, Int learning, Wis good sense and Cha charm: 10 is average, and 16 "
        "is very good. HP are the wounds that one can take."
    ),
}
MOVED = later("I have written to you in private, to make your character there.")
PAUSED = later("I will keep your answers. Say `/create` to go on.")
FINISHED = later("That is enough to play. Try `roll Perception`; anything on the sheet can be changed by saying so.")
UNFINISHED = later("Your sheet is not finished, so I cannot roll from it yet. `/create` goes on where you stopped.")


class Aside(Intent, frozen=True):
    """A question in the middle. With none, it is about the attributes that are being asked for."""

    question: Intent | None = None


class FirstSheet(Intent, frozen=True):
    answer: str = ""


class StepAsked(Result, frozen=True):
    intent = KIND
    step: str
    draft: Sheet
    problem: str = ""

    def facts(self) -> dict[str, Any]:
        return {"step": self.step}


class Remarked(Result, frozen=True):
    intent = KIND
    sentence: str
    in_private: bool = False


class ToBring(Result, frozen=True):
    """The sheet is in a private chat, and no group of its player's is known."""

    intent = "notice"
    name: str
