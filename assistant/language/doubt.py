"""How a reader gives up on a message rather than guess."""

from assistant.model.intent import OverLimit, Unclear


class Doubt(Exception):
    def __init__(self, intent: Unclear | OverLimit) -> None:
        self.intent = intent
