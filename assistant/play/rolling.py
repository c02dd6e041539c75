"""The way of a request: fill it from the sheets, play it, record it and charge what it cost."""

from msgspec.structs import replace

from assistant.limits import BARE_ANSWER_SECONDS
from assistant.model.notices import AnsweredPrivately, Denied
from assistant.model.records import Recorded, SecretKept, SecretRolled
from assistant.model.requests import Challenge, Party, PartyRoll, Request
from assistant.model.result import Missing, Result
from assistant.model.rolls import GameResult
from assistant.play.completion import complete, credited
from assistant.play.exchange import Exchange, Refusal
from assistant.play.fight import Fight
from assistant.play.luck import count_luck
from assistant.play.terms import OneRoll, check_of
from assistant.play.undo import begin_step
from assistant.rules.terms import RULES_VERSION
from assistant.storage import chats, questions, rolls
from assistant.storage.posts import Subject
from assistant.storage.questions import Pending
from assistant.storage.rolls import PUBLIC, Play

_REPEATABLE = Recorded()


def roll(
    request: Request, exchange: Exchange, *, secret: bool = False, tells_outcome: bool = False, as_asked: bool = False
) -> Result:
    """With `as_asked` it is never taken for a roll that the fight is waiting for."""
    secret = secret or is_for_the_gm(request, exchange)
    if secret:
        begin_secret(exchange)
    asked = request
    if exchange.sender.is_in_play and not (secret or exchange.away or as_asked):
        request = next(filter(None, (take(asked, exchange) for take in exchange.game.takeovers)), asked)
    filled = complete(request, exchange)
    if not isinstance(filled, Result):
        filled = credited(filled, exchange)
    result = filled if isinstance(filled, Result) else exchange.play(filled)
    if isinstance(result, Missing):
        ask(exchange, Pending("number", request, result.path, secret, tells_outcome=tells_outcome))
    elif not isinstance(filled, Result) and result.intent != "refused":
        record(exchange, filled, [result], None if filled == asked else asked, secret=secret)
        if tells_outcome and isinstance(result, GameResult) and result.succeeded is not None:
            exchange.cover = SecretRolled(result.succeeded, "" if result.sides() else result.who)
        if not exchange.secret and isinstance(result, GameResult):
            follow_up(filled, result, exchange)
    return result


def follow_up(request: Request, result: GameResult, exchange: Exchange) -> None:
    if request.keeps_books:
        exchange.follows, exchange.made_a_move = exchange.follows or 0, True
    for follow in exchange.game.after_roll if exchange.sender.is_in_play or exchange.sender.has_questions else ():
        if lines := follow(request, result, exchange):
            exchange.also(*lines)


def roll_ahead(filled: Request, person_id: int | None, exchange: Exchange) -> bool:
    """A roll that someone asked for beforehand. It is theirs in the history, and adds to the answer."""
    exchange.dice.rolled = []
    result = exchange.play(filled)
    if not isinstance(result, GameResult) or result.intent == "refused":
        return False
    kept = Play(filled, exchange.dice.rolled, exchange.house, given=bool(exchange.incoming.dice), rules=RULES_VERSION)
    place = (exchange.table_id, PUBLIC, person_id or exchange.person_id, exchange.sender.chat_id, exchange.now)
    rolls.record(exchange.db, *place, replace(kept, step=begin_step(exchange), is_ahead=True))
    exchange.also(result)
    follow_up(filled, result, exchange)
    return True


def is_for_the_gm(request: Request, exchange: Exchange) -> bool:
    return request.is_for_the_gm and exchange.gm_id is not None


def begin_secret(exchange: Exchange) -> None:
    """From here on even a question or a refusal is for the GM alone, if it is the GM who asks."""
    if keeper_of_secret(exchange) == exchange.person_id:
        exchange.require_person()
        exchange.confide(exchange.person_id, AnsweredPrivately())


def keeper_of_secret(exchange: Exchange) -> int:
    """A player who asks for a secret roll does not see it: the GM does."""
    if exchange.gm_id is not None:
        return exchange.gm_id
    if exchange.incoming.private:
        return exchange.person_id
    raise Refusal(Denied("no_gm"))


def ask(exchange: Exchange, pending: Pending, person_id: int | None = None, wait: float = BARE_ANSWER_SECONDS) -> None:
    """Opens a question, for the sender unless another person is given."""
    asked = person_id or exchange.person_id
    ids = (exchange.table_id, asked, exchange.person_id, exchange.sender.chat_id)
    exchange.subject = Subject(question_id=questions.put(exchange.db, *ids, exchange.sent_at, wait, pending))


def keep_roll(exchange: Exchange, request: Request, results: list[Result]) -> None:
    """Dice rolled on the way to a change go into the history, and the answer stays about the change."""
    subject, extras = exchange.subject, exchange.extras
    record(exchange, request, results, None)
    exchange.subject, exchange.extras = subject, extras


def _turn_spent(request: Request | Party, results: list[Result], exchange: Exchange) -> int:
    if not (isinstance(request, Request) and request.spends_turn):
        return 0
    return Fight(exchange).turn_spent_on(next((each.who for each in results if isinstance(each, GameResult)), ""))


def record(
    exchange: Exchange,
    request: Request | Party,
    results: list[Result],
    asked: Request | PartyRoll | Challenge | None,
    *,
    secret: bool = False,
) -> None:
    """Keeps the roll, if dice were rolled, and settles who may see it."""
    is_given = isinstance(request, OneRoll) and check_of(request).thrown is not None
    if not (exchange.dice.rolled or is_given):
        return
    keeper = keeper_of_secret(exchange) if secret else exchange.person_id if exchange.apart else PUBLIC
    is_booked = isinstance(request, Request) and request.keeps_books
    by_gm = secret or (exchange.apart and exchange.keeps_npcs)
    kept = Play(
        request,
        exchange.dice.rolled,
        exchange.house,
        asked,
        is_given or bool(exchange.incoming.dice),
        by_gm,
        rules=RULES_VERSION,
        step=begin_step(exchange) if is_booked and keeper == PUBLIC else 0,
        turn=_turn_spent(request, results, exchange) if keeper == PUBLIC and exchange.sender.is_in_play else 0,
    )
    roll_id = rolls.record(
        exchange.db, exchange.table_id, keeper, exchange.person_id, exchange.sender.chat_id, exchange.now, kept
    )
    exchange.subject = Subject(roll_id)
    exchange.share()
    if keeper == PUBLIC:
        count_luck([] if is_given else results, exchange)
        is_final = is_given or is_booked or isinstance(asked, Challenge)
        exchange.also(Recorded(repeatable=False) if is_final else _REPEATABLE)
        return
    exchange.confide(keeper, SecretRolled())
    played = [result for result in results if isinstance(result, GameResult)]
    (latest,) = rolls.latest(exchange.db, exchange.table_id, keeper, 1)
    fp_lost, hp_lost = sum(result.fp_lost for result in played), sum(result.hp_lost for result in played)
    exchange.also(SecretKept(latest.number, chats.table_name(exchange.db, exchange.table_id), by_gm, fp_lost, hp_lost))
