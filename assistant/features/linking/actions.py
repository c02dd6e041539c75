"""Links chats into one table, joins accounts into one person, and erases a person."""

from msgspec.structs import replace

from assistant.features.linking.values import (
    AccountsJoined,
    CodeIssued,
    ConfirmJoin,
    ForgetMe,
    Forgetting,
    JoinAccounts,
    JoinAsked,
    Link,
    Linked,
    Unlink,
    Unlinked,
)
from assistant.model.names import displayable
from assistant.model.notices import Denied, Notice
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
        return _issued("link", exchange.table_id, exchange)
    if not exchange.runs_chat:
        raise Refusal(Denied("not_admin"))
    if exchange.sender.linked and not exchange.away:
        _require_admin_or_gm(exchange)  # The chats that are linked to this one would go with it.
    table_id = _redeem(exchange, "link", intent.code)
    if table_id == exchange.sender.home_id:
        raise Refusal(Denied("already_linked"))
    if not chats.at_table(exchange.db, table_id):
        raise Refusal(Denied("bad_code"))
    theirs = chats.gm_of(exchange.db, table_id) if chats.has_a_group(exchange.db, table_id) else None
    if theirs and not exchange.incoming.private and exchange.gm_id not in (None, theirs, exchange.person_id):
        raise Refusal(Denied("two_gms"))
    codes.withdraw(exchange.db, "link", table_id)
    for each in (exchange.sender.home_id, table_id):
        posts.forget_undo_steps(exchange.db, each)
    table_id, renamed = linking.link(exchange.db, table_id, exchange.sender.home_id)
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
    if not exchange.runs_chat:
        raise Refusal(Denied("not_gm"))
    linking.part(exchange.db, exchange.sender.chat_id, table_id, with_npcs=exchange.keeps_npcs)
    exchange.look_again()
    posts.forget_undo_steps(exchange.db, exchange.sender.home_id)
    result = Unlinked(chats.place(exchange.incoming.network, exchange.sender.title))
    exchange.announce(result, table_id)
    return result


def _join_accounts(intent: JoinAccounts, exchange: Exchange) -> Result:
    exchange.require_person()
    if not intent.code:
        return _issued("join", exchange.person_id, exchange)
    person_id = _redeem(exchange, "join", intent.code)
    if person_id == exchange.person_id:
        codes.withdraw(exchange.db, "join", person_id)  # Others may have read it here.
        raise Refusal(Denied("already_joined"))
    maker, name = codes.claim(exchange.db, person_id, exchange.person_id, exchange.now)
    incoming = exchange.incoming
    asked = JoinAsked(_account(name, maker.network, maker.id), _account(exchange.name, incoming.network, incoming.user))
    exchange.letters += ((maker, replace(asked, of_the_maker=True)),)
    return asked


def _confirm_join(intent: ConfirmJoin, exchange: Exchange) -> Result:
    exchange.require_person()
    claimant = codes.claimant(exchange.db, exchange.person_id, exchange.now)
    if claimant is None:
        raise Refusal(Denied("nothing_to_join"))
    codes.withdraw(exchange.db, "join", exchange.person_id)
    if not intent.agrees:
        return Notice("cancelled")
    identities.join(exchange.db, exchange.person_id, claimant)
    exchange.look_again()
    return AccountsJoined()


def _account(name: str, network: str, user: str) -> str:
    """With its id, since anyone can take any name."""
    return f"{name} ({network.capitalize()}, {displayable(user)})".strip()


def _issued(purpose: Purpose, subject: int, exchange: Exchange) -> Result:
    exchange.require_person()
    return exchange.privately(
        CodeIssued(purpose, codes.issue(exchange.db, purpose, subject, exchange.incoming, exchange.now))
    )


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


ACTIONS: dict[type, Action] = {
    Link: _link,
    Unlink: _unlink,
    JoinAccounts: _join_accounts,
    ConfirmJoin: _confirm_join,
    ForgetMe: _forget_me,
}
