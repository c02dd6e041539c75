"""Character points and XP: awarded by the GM, spent by their players, and entered in a ledger on the sheet."""

from typing import Any, Literal

from msgspec.structs import replace

from assistant.feature import Feature
from assistant.language.forms import Match
from assistant.language.frames import Command, Reading, SetPhrase, in_play
from assistant.language.stretches import free_text
from assistant.limits import LEDGER_ENTRIES, NAME_CHARACTERS, SHEET_NUMBER
from assistant.model.intent import Intent, LookUp, Unclear
from assistant.model.names import displayable
from assistant.model.notices import Declined
from assistant.model.result import Result
from assistant.model.sheet import LedgerEntry, Sheet
from assistant.model.table_state import Character
from assistant.model.text import Span, Text
from assistant.play.exchange import Exchange
from assistant.play.finding import changeable_character, find_character, is_concealed, require_party, required_character
from assistant.play.undo import save
from assistant.replies.explanation import Explanation, headed
from assistant.replies.lists import PAGE_ROOM, fitted
from assistant.replies.writer import Wording, Writer, joined, later, signed
from assistant.storage import changes, characters


class ShowPoints(LookUp, frozen=True):
    who: str = ""
    of_all: bool = False


class AwardPoints(Intent, frozen=True):
    """To everyone in play, if nobody is named. A negative amount takes points back."""

    amount: int
    who: tuple[str, ...] = ()
    reason: str = ""


class SpendPoints(Intent, frozen=True):
    amount: int
    who: str = ""
    reason: str = ""


class BuyLevel(Intent, frozen=True):
    """A change to a sheet, in a message that says what it cost."""

    change: Intent
    cost: SpendPoints


class PointsShown(Result, frozen=True):
    intent = "points"
    event: Literal["shown", "awarded", "spent"]
    sheets: tuple[Sheet, ...]

    def facts(self) -> dict[str, Any]:
        first = self.sheets[0]
        ledger = [{"amount": each.amount, "reason": each.reason} for each in first.ledger]
        unspent = {sheet.name: sheet.points for sheet in self.sheets}
        return {"event": self.event, "name": first.name, "points": first.points, "ledger": ledger, "unspent": unspent}


class PointsRefused(Result, frozen=True):
    intent = "refused"
    cause: Literal["not_enough_points", "large_points", "long_reason"]
    name: str = ""
    points: int = 0

    def facts(self) -> dict[str, Any]:
        return {"cause": self.cause}


def _show(intent: ShowPoints, exchange: Exchange) -> Result:
    if intent.of_all or (not intent.who and exchange.is_gm and not find_character("", exchange)):
        return PointsShown("shown", tuple(each.sheet for each in _party(exchange)))
    character = required_character(intent.who, exchange)
    if character.owner is not None:
        return PointsShown("shown", (character.sheet,))
    if not exchange.runs_table:
        return Declined("npc_hidden", character.sheet.name)
    return exchange.privately(PointsShown("shown", (character.sheet,)))


def _award(intent: AwardPoints, exchange: Exchange) -> Result:
    exchange.require_settings()
    named = {each.id: each for each in (required_character(name, exchange) for name in intent.who)}
    for npc in (each for each in named.values() if each.owner is None and not exchange.runs_table):
        return Declined("npc_hidden", npc.sheet.name)
    return _enter("awarded", list(named.values()) or _party(exchange), intent.amount, intent.reason, exchange)


def _spend(intent: SpendPoints, exchange: Exchange) -> Result:
    return _enter("spent", [changeable_character(intent.who, exchange)], -intent.amount, intent.reason, exchange)


def _buy(intent: BuyLevel, exchange: Exchange) -> Result:
    result = exchange.perform(intent.change)
    buyer = find_character(intent.cost.who, exchange)
    changed = changes.sheets_of(exchange.db, exchange.table_id, exchange.undo_step) if exchange.undo_step else []
    if result.intent == "sheet" and buyer and buyer.owner and buyer.id in changed:
        exchange.also(_enter("spent", [buyer], -intent.cost.amount, displayable(intent.cost.reason), exchange))
    return result


def _party(exchange: Exchange) -> list[Character]:
    party = characters.party(exchange.db, exchange.table_id)
    require_party(len(party))
    return party


def _enter(
    event: Literal["awarded", "spent"], concerned: list[Character], amount: int, reason: str, exchange: Exchange
) -> Result:
    if len(reason) > NAME_CHARACTERS:
        return PointsRefused("long_reason", points=NAME_CHARACTERS)
    is_private = any(is_concealed(each, exchange) for each in concerned)
    if is_private:
        exchange.require_person()
    result = _refusal(concerned, amount)
    if result is None:
        entry = LedgerEntry(amount, displayable(reason), exchange.now)
        edits = [(each, replace(each, sheet=_with_entry(each.sheet, entry))) for each in concerned]
        save(exchange, *edits)
        result = PointsShown(event, tuple(after.sheet for _, after in edits))
        if not is_private:
            exchange.share()
    return exchange.privately(result) if is_private else result


def _refusal(concerned: list[Character], amount: int) -> Result | None:
    for sheet in (each.sheet for each in concerned):
        if not amount or sheet.points + amount > SHEET_NUMBER:
            return PointsRefused("large_points", points=SHEET_NUMBER)
        if sheet.points + amount < 0:
            return PointsRefused("not_enough_points", sheet.name, sheet.points)
    return None


def _with_entry(sheet: Sheet, entry: LedgerEntry) -> Sheet:
    return replace(sheet, points=sheet.points + entry.amount, ledger=(*sheet.ledger, entry)[-LEDGER_ENTRIES:])


def _shown(result: PointsShown, writer: Writer, speaker: str) -> Explanation:
    if result.event != "shown":
        entry = _entry(result.sheets[0].ledger[-1])
        return Explanation(joined([[Span(f"⭐ {entry}")], *(_unspent(each, writer) for each in result.sheets)]))
    if result.sheets[1:]:
        return Explanation(joined(headed("⭐", "", _unspent(each, writer)) for each in result.sheets))
    [sheet] = result.sheets
    ledger = fitted([f"• {_entry(each)}" for each in reversed(sheet.ledger)], writer, PAGE_ROOM // 3, "\n")
    return Explanation(joined([headed("⭐", "", _unspent(sheet, writer)), ledger]))


def _entry(entry: LedgerEntry) -> str:
    return f"{signed(entry.amount)} {entry.reason}".strip()


def _unspent(sheet: Sheet, writer: Writer) -> Text:
    if sheet.system == "d20":
        return writer.say("{name}: *{count}* XP", name=sheet.name, count=sheet.points)
    return writer.plural(
        "{name}: *{count}* point to spend", "{name}: *{count}* points to spend", sheet.points, name=sheet.name
    )


_REFUSALS = {
    "not_enough_points": later("*{name}* has too few points for that: {points}."),
    "large_points": later("Points change by at least 1, and can be {points} at most."),
    "long_reason": later("Say what the points are for in {points} characters at most."),
}


def _refused(result: PointsRefused, writer: Writer, speaker: str) -> Explanation:
    return Explanation(writer.say(_REFUSALS[result.cause], name=result.name, points=result.points))


def _names(match: Match) -> tuple[str, ...]:
    return tuple(part.value for part in match.parts if part.type == "PERSON")


def _is_plain(match: Match) -> bool:
    """A mere "punti" may be of damage or fatigue."""
    return bool(match.command) or match.value("POINTS") == "named"


def _read_show(match: Match) -> Intent | None:
    who = match.value("PERSON") or match.name("WHO")
    sheet = match.context.sheet_of(who) if match.has("HOW_MANY") and match.addressed else None
    is_meant = _is_plain(match) or bool(sheet and sheet.ledger and match.context.standing(who) != "npc")
    if is_meant and (match.addressed or match.context.is_in_play):
        return ShowPoints(who, match.has("ALL_PLAYERS") or match.value("HAVE") == "party")
    return None


def _read_change(match: Match) -> Intent | None:
    text, amount, names = free_text(match), match.signed_number(), _names(match)
    reason = " ".join(match.rest().rstrip(".!").split())
    is_spent = match.has("SPEND") or (amount < 0 and not match.context.is_gm and not match.has("ALL_PLAYERS"))
    is_a_reason = not text.trimmed() or text.trimmed().opening("PURPOSE") or text.tokens[0].type == "COLON"
    if not (match.command or is_a_reason):
        return None
    if amount != int(amount):
        return Unclear("fraction", match.name("NUMBER")) if match.addressed else None
    if is_spent:
        spending = SpendPoints(abs(int(amount)), names[0] if names else "", reason)
        if not match.command and any(token.type in ("NUMBER", "DICE") for token in text.tokens):
            sheet = match.context.sheet_of(spending.who)
            change = match.read_freely() if sheet and sheet.ledger else None
            return BuyLevel(change, spending) if change else None
        return spending if not names[1:] and (match.command or _means_spending(match, spending)) else None
    if not (names or match.has("ALL_PLAYERS")) and _names_a_stranger(match):
        return AwardPoints(int(amount), (text.trimmed().text.split()[-1],))
    if not (names or match.has("ALL_PLAYERS") or match.context.is_gm):
        own = match.context.sheet_of() if match.command else None
        return AwardPoints(int(amount), (own.name,), reason) if own else None
    return AwardPoints(int(amount), names, reason) if match.command or _means_an_award(match) else None


def _names_a_stranger(match: Match) -> bool:
    """ "/punti 3 a Zork" must not reward everyone, with "a Zork" for a reason."""
    text = free_text(match).trimmed()
    is_a_reason = text.opening("REASON") or ":" in match.text
    return bool(match.command and text and not is_a_reason)


def _means_spending(match: Match, spending: SpendPoints) -> bool:
    """Points that are spent on a spell or an effort are fatigue."""
    text, context = free_text(match), match.context
    if not context.is_in_play:
        return False
    if not (match.addressed or not spending.who or context.is_gm or context.standing(spending.who) == "own"):
        return False
    if _is_plain(match):
        return match.addressed or context.has_sheet
    sheet = context.sheet_of(spending.who)
    if not (sheet and sheet.ledger) or text.find("EXERTION") or context.turn_order_runs:
        return False
    return match.addressed or bool(text.find("LEARNING") or "SKILL" in match.tagged.labels())


def _means_an_award(match: Match) -> bool:
    context, is_given = match.context, match.has("PERSON", "ALL_PLAYERS")
    if not (context.is_gm or (match.addressed and context.is_in_play)):
        return False
    if _is_plain(match):
        return is_given or match.has("AWARD", "EARN")
    if context.turn_order_runs or match.value("SIGN") == -1 or any(context.standing(n) == "npc" for n in _names(match)):
        return False
    is_earned = "earned" in (match.value("AWARD"), match.value("EARN"))
    return is_given and (is_earned or (match.addressed and not match.has("EARN", "SIGN")))


FEATURE = Feature(
    reading=Reading(
        forms={"show_points": _read_show, "change_points": _read_change},
        phrases={"points": SetPhrase(ShowPoints(), in_play)},
        commands={"points": Command(later("/points 3 to everyone"), alone="points")},
    ),
    actions={ShowPoints: _show, AwardPoints: _award, SpendPoints: _spend, BuyLevel: _buy},
    wordings=[
        Wording(
            replies={PointsShown: _shown, PointsRefused: _refused},
            help={"campaign": (later("`/points 3 to everyone`, `/points spend 2 on Stealth`"),)},
        )
    ],
)
