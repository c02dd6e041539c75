"""Links chats into one table, joins accounts into one person, and erases a person."""

from assistant.features.linking.values import (
    AccountsJoined,
    CodeIssued,
    ForgetMe,
    Forgetting,
    JoinAccounts,
    Link,
    Linked,
    Unlink,
    Unlinked,
)
from assistant.model.notices import Denied
from assistant.model.result import Result
from assistant.play import in_view
from assistant.play.exchange import Exchange, Refusal
from assistant.play.game import Action
from assistant.play.rolling import ask
from assistant.storage import chats, codes, identities, linking, people, posts
from assistant.storage.codes import Purpose
from assistant.storage.questions import Pending


def _link(intent: Link, exchange: Exchange) -> Result:
    if not intent.code:
        _require_admin_or_gm(exchange)
        return CodeIssued("link", codes.issue(exchange.db, "link", exchange.table_id, exchange.now))
    if not (exchange.incoming.admin or exchange.incoming.private):
        raise Refusal(Denied("not_admin"))
    table_id = _redeem(exchange, "link", intent.code)
    if table_id == exchange.sender.home_id:
        raise Refusal(Denied("already_linked"))
    if not chats.at_table(exchange.db, table_id):
        raise Refusal(Denied("bad_code"))
    codes.withdraw(exchange.db, "link", table_id)
    posts.forget_undo_steps(exchange.db, exchange.sender.home_id)
    renamed = linking.merge(exchange.db, table_id, exchange.sender.home_id)
    exchange.look_again()
    places = tuple(chat.place for chat in chats.at_table(exchange.db, table_id))
    gm = people.names(exchange.db, table_id).get(exchange.gm_id or 0)
    result = Linked(places, gm, bool(exchange.sender.relay), tuple(renamed))
    exchange.announce(result)
    return result


def _unlink(intent: Unlink, exchange: Exchange) -> Result:
    table_id = exchange.sender.home_id
    if len(chats.at_table(exchange.db, table_id)) < 2:
        raise Refusal(Denied("not_linked"))
    _require_admin_or_gm(exchange)
    linking.part(exchange.db, exchange.sender.chat_id, table_id)
    exchange.look_again()
    posts.forget_undo_steps(exchange.db, exchange.sender.home_id)
    result = Unlinked(chats.place(exchange.incoming.network, exchange.sender.title))
    exchange.announce(result, table_id)
    return result


def _join_accounts(intent: JoinAccounts, exchange: Exchange) -> Result:
    exchange.require_person()
    if not intent.code:
        return exchange.privately(
            CodeIssued("join", codes.issue(exchange.db, "join", exchange.person_id, exchange.now))
        )
    person_id = _redeem(exchange, "join", intent.code)
    # Spent even when its own maker types it: others may have read it here.
    codes.withdraw(exchange.db, "join", person_id)
    if person_id == exchange.person_id:
        raise Refusal(Denied("already_joined"))
    identities.join(exchange.db, person_id, exchange.person_id)
    exchange.look_again()
    return AccountsJoined()


def _require_admin_or_gm(exchange: Exchange) -> None:
    if not exchange.runs_table:
        raise Refusal(Denied("not_gm"))


def _redeem(exchange: Exchange, purpose: Purpose, code: str) -> int:
    if codes.guessed_too_often(exchange.db, exchange.incoming, exchange.sender.chat_id, exchange.now):
        raise Refusal(Denied("too_many_guesses"))
    subject = codes.subject_of(exchange.db, purpose, code, exchange.now)
    if subject is None:
        codes.note_wrong_guess(exchange.db, exchange.incoming, exchange.sender.chat_id, exchange.now)
        raise Refusal(Denied("bad_code"))
    return subject


def _forget_me(intent: ForgetMe, exchange: Exchange) -> Result:
    exchange.require_person()
    question = in_view.question_replied_to(exchange)
    # Anyone in a group can press the button, also by mistake.
    of_another = exchange.replied_to is not None and (question is None or question.person_id != exchange.person_id)
    if intent.confirmed and not of_another:
        return forget(Pending("forget"), exchange)
    ask(exchange, Pending("forget"))
    return Forgetting(done=False)


def forget(pending: Pending, exchange: Exchange) -> Result:
    identities.erase(exchange.db, exchange.person_id)
    exchange.look_again()
    exchange.erased = True
    return Forgetting(done=True)


ACTIONS: dict[type, Action] = {Link: _link, Unlink: _unlink, JoinAccounts: _join_accounts, ForgetMe: _forget_me}
