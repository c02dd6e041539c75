"""The one function that carries out any Intent. Each family registers its own."""

from functools import singledispatch

from assistant.actions.scene import Scene
from assistant.model.intent import Intent
from assistant.model.result import Result


@singledispatch
def perform(intent: Intent, scene: Scene) -> Result:
    """Runs inside the message's transaction. Further results, and who is to see them, go through the scene."""
    raise NotImplementedError(type(intent).__name__)
