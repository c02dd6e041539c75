"""Erases a player, once they have confirmed it."""

from assistant.actions import Scene, in_view, perform
from assistant.actions.campaign.rolling import ask
from assistant.model.campaign_intents import ForgetMe
from assistant.model.campaign_results import Forgetting
from assistant.model.result import Result
from assistant.table import identities
from assistant.table.questions import Pending


@perform.register
def _forget_me(intent: ForgetMe, scene: Scene) -> Result:
    scene.require_person()
    question = in_view.question_replied_to(scene)
    # Anyone in a group can press the button, also by mistake.
    of_another = scene.replied_to is not None and (question is None or question.person_id != scene.person_id)
    if intent.confirmed and not of_another:
        return forget(scene)
    ask(scene, Pending("forget"))
    return Forgetting(done=False)


def forget(scene: Scene) -> Result:
    identities.erase(scene.db, scene.person_id)
    scene.look_again()
    scene.erased = True
    return Forgetting(done=True)
