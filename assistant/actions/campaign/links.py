"""Linking chats into one table, and joining accounts into one person."""

from assistant.actions import Refusal, Scene, perform
from assistant.model.campaign_intents import JoinAccounts, Link, Unlink
from assistant.model.campaign_results import AccountsJoined, CodeIssued, Denied, Linked, Unlinked
from assistant.model.result import Result
from assistant.table import chats, codes, identities, linking, people
from assistant.table.codes import Purpose


@perform.register
def _link(intent: Link, scene: Scene) -> Result:
    if not intent.code:
        _require_admin_or_gm(scene)
        return CodeIssued("link", codes.issue(scene.db, "link", scene.table_id, scene.now))
    if not (scene.incoming.admin or scene.incoming.private):
        raise Refusal(Denied("not_admin"))
    table_id = _redeem(scene, "link", intent.code)
    if table_id == scene.seat.home_id:
        raise Refusal(Denied("already_linked"))
    if not chats.at_table(scene.db, table_id):
        raise Refusal(Denied("bad_code"))
    codes.withdraw(scene.db, "link", table_id)
    renamed = linking.merge(scene.db, table_id, scene.seat.home_id)
    scene.look_again()
    places = tuple(chat.place for chat in chats.at_table(scene.db, table_id))
    gm = people.names(scene.db, table_id).get(scene.gm_id or 0)
    result = Linked(places, gm, bool(scene.seat.relay), tuple(renamed))
    scene.announce(result)
    return result


@perform.register
def _unlink(intent: Unlink, scene: Scene) -> Result:
    table_id = scene.seat.home_id
    if len(chats.at_table(scene.db, table_id)) < 2:
        raise Refusal(Denied("not_linked"))
    _require_admin_or_gm(scene)
    linking.part(scene.db, scene.seat.chat_id, table_id)
    scene.look_again()
    result = Unlinked(chats.place(scene.incoming.network, scene.seat.title))
    scene.announce(result, table_id)
    return result


@perform.register
def _join_accounts(intent: JoinAccounts, scene: Scene) -> Result:
    scene.require_person()
    if not intent.code:
        return scene.privately(CodeIssued("join", codes.issue(scene.db, "join", scene.person_id, scene.now)))
    person_id = _redeem(scene, "join", intent.code)
    # Spent even when its own maker types it: others may have read it here.
    codes.withdraw(scene.db, "join", person_id)
    if person_id == scene.person_id:
        raise Refusal(Denied("already_joined"))
    identities.join(scene.db, person_id, scene.person_id)
    scene.look_again()
    return AccountsJoined()


def _require_admin_or_gm(scene: Scene) -> None:
    if not scene.runs_table:
        raise Refusal(Denied("not_gm"))


def _redeem(scene: Scene, purpose: Purpose, code: str) -> int:
    if codes.guessed_too_often(scene.db, scene.incoming, scene.seat.chat_id, scene.now):
        raise Refusal(Denied("too_many_guesses"))
    subject = codes.subject_of(scene.db, purpose, code, scene.now)
    if subject is None:
        codes.note_wrong_guess(scene.db, scene.incoming, scene.seat.chat_id, scene.now)
        raise Refusal(Denied("bad_code"))
    return subject
