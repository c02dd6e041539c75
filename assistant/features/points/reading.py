"""Reads whole messages about points. sentences.py reads the rest."""

from assistant.features.points.sentences import FRAMES
from assistant.features.points.values import AwardPoints, BuyLevel, ShowPoints, SpendPoints
from assistant.features.sheets.values import ShiftLevel, WriteSheet
from assistant.language.forms import Match
from assistant.language.frames import Command, Reading, SetPhrase, in_play
from assistant.language.phrase import Phrase
from assistant.language.stretches import free_text, whole_text
from assistant.limits import NAME_CHARACTERS
from assistant.model.intent import Intent, Unclear
from assistant.replies.writer import later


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
    is_a_reason = is_a_reason or (is_spent and any(token.type == "NUMBER" for token in text.tokens))
    if not (match.command or is_a_reason) or (not match.command and text.find("PERSON") and text.find("ALSO")):
        return None
    if amount != int(amount):
        return Unclear("fraction", match.name("NUMBER")) if match.addressed else None
    if is_spent:
        spending = SpendPoints(abs(int(amount)), names[0] if names else "", reason)
        if not match.command and any(token.type in ("NUMBER", "DICE") for token in text.tokens):
            sheet = match.context.sheet_of(spending.who)
            change = match.read_freely() if sheet and sheet.ledger else None
            return BuyLevel(change, spending) if change else None
        if not match.command and (raised := _raised(match, spending.who)) and _means_spending(match, spending):
            return BuyLevel(raised, spending)
        return spending if not names[1:] and (match.command or _means_spending(match, spending)) else None
    if not (names or match.has("ALL_PLAYERS")) and _names_a_stranger(match):
        return AwardPoints(int(amount), (text.trimmed().text.split()[-1],))
    if not (names or match.has("ALL_PLAYERS") or match.context.is_gm):
        own = match.context.sheet_of() if match.command else None
        return AwardPoints(int(amount), (own.name,), reason) if own else None
    return AwardPoints(int(amount), names, reason) if match.command or _means_an_award(match) else None


def _raised(match: Match, who: str) -> ShiftLevel | None:
    """ "2 punti per alzare Spada" is by one level."""
    sheet, tagged = match.context.sheet_of(who), match.tagged
    skills = [each for each in tagged.tags() if each.type == "SKILL"] if "raise" in tagged.cues else []
    known = [each for each in sheet.traits if each.key in [skill.value for skill in skills]] if sheet else []
    return ShiftLevel(known[0].name, known[0].key, 1, who) if len(known) == len(skills) == 1 else None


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


def _paid_for(phrase: Phrase, intent: Intent) -> Intent | None:
    """ "uso i punti per alzare Spada di 1" says that it costs, and perhaps how much."""
    sheet = phrase.context.sheet_of() if isinstance(intent, ShiftLevel | WriteSheet) else None
    if not (sheet and sheet.points and sheet.system == "gurps") or phrase.holds("CHARACTER"):
        return None
    text = whole_text(phrase.tagged)
    word, verb = text.find("POINTS"), text.find("SPEND")
    if (
        verb
        and not word
        and isinstance(intent, ShiftLevel)
        and [each.type for each in text.after(verb.end).tokens[:1]] == ["NUMBER"]
    ):
        # The 2 of "ne spendo 2 per migliorare Spada" is the cost, and says nothing of the new level.
        return SpendPoints(int(text.tokens[verb.end].value), "", text.after(verb.end + 1).rest()[:NAME_CHARACTERS])
    if not (word and verb and verb.start < word.start) or phrase.has("pool"):
        return None
    costs = [each.value for each in text.after(verb.end).before(word.start).tokens if each.type == "NUMBER"]
    return BuyLevel(intent, SpendPoints(int(costs[0]) if costs else 0))


READING = Reading(
    expected={"change.points.award": None},
    overrules=_paid_for,
    frames=FRAMES,
    forms={"show_points": _read_show, "change_points": _read_change},
    phrases={"points": SetPhrase(ShowPoints(), in_play)},
    commands={"points": Command(later("/points 3 to everyone"), alone="points")},
)
