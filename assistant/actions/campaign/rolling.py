"""The way of a request: fill it from the sheets, play it, record it and charge what it cost."""

from assistant.actions import Refusal, Scene
from assistant.actions.characters import after_play, complete, count_luck, credited
from assistant.actions.game import play
from assistant.model.campaign_intents import Challenge, PartyRoll
from assistant.model.campaign_results import AnsweredPrivately, Denied, Recorded, SecretKept, SecretRolled
from assistant.model.game_results.rolls import GameResult
from assistant.model.requests import Request
from assistant.model.result import Missing, Result
from assistant.rules.limits import BARE_ANSWER_SECONDS
from assistant.table import chats, questions, rolls
from assistant.table.posts import Subject
from assistant.table.questions import Pending
from assistant.table.rolls import PUBLIC, Party, Play

_REPEATABLE = Recorded()


def roll(request: Request, scene: Scene, *, secret: bool = False) -> Result:
    if secret:
        begin_secret(scene)
    filled = complete(request, scene)
    if not isinstance(filled, Result):
        filled = credited(filled, scene)
    result = filled if isinstance(filled, Result) else play(filled, scene.dice, scene.house)
    if isinstance(result, Missing):
        ask(scene, Pending("number", request, result.path, secret))
    elif not isinstance(filled, Result) and result.intent != "refused":
        record(scene, filled, [result], None if filled == request else request, secret=secret)
        if not scene.secret:
            for consequence in after_play(filled, result, scene):
                scene.also(consequence)
    return result


def begin_secret(scene: Scene) -> None:
    """From here on even a question or a refusal is for the GM alone, if it is the GM who asks."""
    if keeper_of_secret(scene) == scene.person_id:
        scene.require_person()
        scene.confide(scene.person_id, AnsweredPrivately())


def keeper_of_secret(scene: Scene) -> int:
    """A player who asks for a secret roll does not see it: the GM does."""
    if scene.gm_id is not None:
        return scene.gm_id
    if scene.incoming.private:
        return scene.person_id
    raise Refusal(Denied("no_gm"))


def ask(scene: Scene, pending: Pending, person_id: int | None = None, wait: float = BARE_ANSWER_SECONDS) -> None:
    """Opens a question, for the sender unless another person is given."""
    asked = person_id or scene.person_id
    ids = (scene.table_id, asked, scene.person_id, scene.seat.chat_id)
    scene.subject = Subject(question_id=questions.put(scene.db, *ids, scene.sent_at, wait, pending))


def record(
    scene: Scene,
    request: Request | Party,
    results: list[Result],
    asked: Request | PartyRoll | Challenge | None,
    *,
    secret: bool = False,
) -> None:
    """Keeps the roll, if dice were rolled, and settles who may see it."""
    if not scene.dice.rolled:
        return
    keeper = keeper_of_secret(scene) if secret else scene.person_id if scene.away else PUBLIC
    by_gm = secret or (scene.away and scene.is_gm)
    kept = Play(request, scene.dice.rolled, scene.house, asked, bool(scene.incoming.dice), by_gm)
    roll_id = rolls.record(scene.db, scene.table_id, keeper, scene.person_id, scene.seat.chat_id, scene.now, kept)
    scene.subject = Subject(roll_id)
    scene.share()
    if keeper == PUBLIC:
        count_luck(results, scene)
        scene.also(Recorded(repeatable=False) if isinstance(asked, Challenge) else _REPEATABLE)
        return
    scene.confide(keeper, SecretRolled())
    played = [result for result in results if isinstance(result, GameResult)]
    (latest,) = rolls.latest(scene.db, scene.table_id, keeper, 1)
    fp_lost, hp_lost = sum(result.fp_lost for result in played), sum(result.hp_lost for result in played)
    scene.also(SecretKept(latest.number, chats.table_name(scene.db, scene.table_id), by_gm, fp_lost, hp_lost))
