"""The open question and the earlier roll that a message can be about."""

from assistant.limits import BARE_YES_SECONDS, ROLL_IN_VIEW_SECONDS
from assistant.play.exchange import Exchange
from assistant.storage import characters, questions, rolls
from assistant.storage.questions import OpenQuestion
from assistant.storage.rolls import PUBLIC, StoredRoll


def question_replied_to(exchange: Exchange) -> OpenQuestion | None:
    """It may have been put to someone else."""
    subject = exchange.replied_to
    return questions.by_id(exchange.db, subject.question_id) if subject and subject.question_id else None


def open_questions(exchange: Exchange) -> list[OpenQuestion]:
    """What the sender can answer here without replying to it, newest first."""
    if not exchange.sender.has_questions:
        return []
    return [q for q in questions.current(exchange.db, exchange.person_id, exchange.sent_at) if _reaches(q, exchange)]


def newest_question(exchange: Exchange) -> OpenQuestion | None:
    """In private, a player's first sheet waits for as long as they have no other: people play over days."""
    newest = next(iter(open_questions(exchange)), None)
    if newest or not exchange.incoming.private or exchange.is_gm:
        return newest
    draft = questions.lapsed_draft(exchange.db, exchange.person_id)
    own = draft and characters.active(exchange.db, draft.table_id, exchange.person_id)
    return None if own and own.sheet.attributes else draft


def unfinished_sheet(exchange: Exchange) -> OpenQuestion | None:
    table_id = None if exchange.incoming.private else exchange.table_id
    return questions.with_a_draft(exchange.db, exchange.person_id, table_id)


def _reaches(question: OpenQuestion, exchange: Exchange) -> bool:
    if question.pending.kind in ("call", "challenge"):
        return question.table_id == exchange.table_id and not exchange.away
    return question.chat_id == exchange.sender.chat_id or (question.pending.secret and exchange.incoming.private)


def just_challenged(exchange: Exchange) -> bool:
    newest = open_questions(exchange)[:1]
    return any(q.pending.kind == "challenge" and exchange.sent_at - q.asked_at <= BARE_YES_SECONDS for q in newest)


def level_on_offer(exchange: Exchange) -> bool:
    """A yes means the offer when it replies to the roll that made it, or follows at once with nothing else open."""
    if (roll := roll_replied_to(exchange)) and roll == own_latest_roll(exchange):
        return characters.offered_since(exchange.db, exchange.table_id, exchange.person_id, roll.at)
    if exchange.replied_to or exchange.incoming.reply_to_user or open_questions(exchange):
        return False
    return characters.offered_since(exchange.db, exchange.table_id, exchange.person_id, exchange.now - BARE_YES_SECONDS)


def replies_to_a_roll(exchange: Exchange) -> bool:
    """Also when that roll has since been erased."""
    return bool(exchange.replied_to and exchange.replied_to.roll_id)


def roll_replied_to(exchange: Exchange) -> StoredRoll | None:
    subject = exchange.replied_to
    return rolls.by_id(exchange.db, subject.roll_id) if subject and subject.roll_id else None


def own_latest_roll(exchange: Exchange) -> StoredRoll | None:
    """In a group, a secret counts only if it was asked for there: the others left no trace, and must leave none."""
    keepers = {PUBLIC, exchange.person_id, exchange.gm_id or PUBLIC}
    found = [
        roll
        for keeper in keepers
        for roll in rolls.latest(exchange.db, exchange.table_id, keeper, 1, exchange.person_id)
    ]
    here = [r for r in found if r.keeper == PUBLIC or r.chat_id == exchange.sender.chat_id or exchange.incoming.private]
    return max(here, key=lambda roll: roll.id, default=None)


def is_recent(roll: StoredRoll, exchange: Exchange) -> bool:
    return exchange.now - roll.at <= ROLL_IN_VIEW_SECONDS


def recent_roll(exchange: Exchange) -> StoredRoll | None:
    """The sender's roll of the last few minutes; for the GM, anyone's."""
    if not exchange.table_id:
        return None
    found = [own_latest_roll(exchange)]
    if exchange.is_gm:
        found += rolls.latest(exchange.db, exchange.table_id, PUBLIC, 1)
    recent = [roll for roll in found if roll and is_recent(roll, exchange)]
    return max(recent, key=lambda roll: roll.id, default=None)


def anothers_roll(exchange: Exchange) -> StoredRoll | None:
    """The roll that "me too" is about: the one replied to, or the latest that someone else has just made."""
    if not exchange.table_id:
        return None
    replied = roll_replied_to(exchange)
    found = [replied] if replied else rolls.latest(exchange.db, exchange.table_id, PUBLIC, 1)
    theirs = (
        roll for roll in found if roll.keeper == PUBLIC and (exchange.is_gm or roll.person_id != exchange.person_id)
    )
    return next((roll for roll in theirs if replied or is_recent(roll, exchange)), None)
