"""The open question and the earlier roll that a message can be about."""

from assistant.actions.scene import Scene
from assistant.rules.limits import BARE_YES_SECONDS, ROLL_IN_VIEW_SECONDS
from assistant.table import characters, questions, rolls
from assistant.table.questions import OpenQuestion
from assistant.table.rolls import PUBLIC, Roll


def question_replied_to(scene: Scene) -> OpenQuestion | None:
    """It may have been put to someone else."""
    subject = scene.replied_to
    return questions.by_id(scene.db, subject.question_id) if subject and subject.question_id else None


def open_questions(scene: Scene) -> list[OpenQuestion]:
    """What the sender can answer here without replying to it, newest first."""
    if not scene.seat.has_questions:
        return []
    return [q for q in questions.current(scene.db, scene.person_id, scene.sent_at) if _reaches(q, scene)]


def _reaches(question: OpenQuestion, scene: Scene) -> bool:
    if question.pending.kind in ("call", "challenge"):
        return question.table_id == scene.table_id and not scene.away
    return question.chat_id == scene.seat.chat_id or (question.pending.secret and scene.incoming.private)


def just_challenged(scene: Scene) -> bool:
    newest = open_questions(scene)[:1]
    return any(q.pending.kind == "challenge" and scene.sent_at - q.asked_at <= BARE_YES_SECONDS for q in newest)


def level_on_offer(scene: Scene) -> bool:
    """A yes means the offer when it replies to the roll that made it, or follows at once with nothing else open."""
    if (roll := roll_replied_to(scene)) and roll == own_latest_roll(scene):
        return characters.offered_since(scene.db, scene.table_id, scene.person_id, roll.at)
    if scene.replied_to or scene.incoming.reply_to_user or open_questions(scene):
        return False
    return characters.offered_since(scene.db, scene.table_id, scene.person_id, scene.now - BARE_YES_SECONDS)


def replies_to_a_roll(scene: Scene) -> bool:
    """Also when that roll has since been erased."""
    return bool(scene.replied_to and scene.replied_to.roll_id)


def roll_replied_to(scene: Scene) -> Roll | None:
    subject = scene.replied_to
    return rolls.by_id(scene.db, subject.roll_id) if subject and subject.roll_id else None


def own_latest_roll(scene: Scene) -> Roll | None:
    """In a group, a secret counts only if it was asked for there: the others left no trace, and must leave none."""
    keepers = {PUBLIC, scene.person_id, scene.gm_id or PUBLIC}
    found = [roll for keeper in keepers for roll in rolls.latest(scene.db, scene.table_id, keeper, 1, scene.person_id)]
    here = [r for r in found if r.keeper == PUBLIC or r.chat_id == scene.seat.chat_id or scene.incoming.private]
    return max(here, key=lambda roll: roll.id, default=None)


def is_recent(roll: Roll, scene: Scene) -> bool:
    return scene.now - roll.at <= ROLL_IN_VIEW_SECONDS


def recent_roll(scene: Scene) -> Roll | None:
    """The sender's roll of the last few minutes; for the GM, anyone's."""
    found = [own_latest_roll(scene)]
    if scene.is_gm:
        found += rolls.latest(scene.db, scene.table_id, PUBLIC, 1)
    recent = [roll for roll in found if roll and is_recent(roll, scene)]
    return max(recent, key=lambda roll: roll.id, default=None)
