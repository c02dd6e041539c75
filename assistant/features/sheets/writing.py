"""Reads a sheet that is typed out in one message, with or without the word for it."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise

from msgspec.structs import replace

from assistant.features.sheets import cast_reading
from assistant.features.sheets.block import Block, read_block
from assistant.features.sheets.block.introductions import announced_name, introduced_name, is_talk
from assistant.features.sheets.block.rows import USUAL_LEVELS
from assistant.features.sheets.block.words import is_listed
from assistant.features.sheets.heading import split_heading
from assistant.features.sheets.kinds import several_kinds
from assistant.features.sheets.pasted_reading import is_whole, lacks_a_sheet
from assistant.features.sheets.values import (
    BadSheet,
    OfferSheet,
    RenameSheet,
    ShowSheet,
    SwitchSheet,
    WriteSheet,
)
from assistant.language.forms import Match
from assistant.language.frames import Candidate
from assistant.language.phrase import Phrase
from assistant.language.scanner import Token
from assistant.language.skills import mixed
from assistant.language.slots.lists import is_known_trait, is_standard_trait
from assistant.model.intent import Intent
from assistant.model.names import displayable, fold
from assistant.model.sheet import Sheet
from assistant.rules.character import PRIMARY

_LONGEST_OWNER = 3
_COUNTED = re.compile(r"\W*\d|[^:,\n\d]*(?: [x×] ?\d|\d ?(?:[-–]|\w\w?) ?\d+ ?[:,])")
"""The "4 banditi", "Ratto x6" or "Marinaio 1-4:" that opens a band."""


def sheet(match: Match) -> Intent | None:
    if _is_npc(match) and (kinds := several_kinds(match.rest(), match.tagged.words.lang, match.context)):
        return kinds
    name, said_d20, tokens = split_heading(match, match.text_tokens())
    if not name and not match.command and match.value("SHEET") != "plain":
        return None  # "un personaggio con FO 12" is anyone.
    if not match.command and name[:1].islower() and any(token.type == "COLON" for token in tokens):
        return None  # In "png al volo, Autista: FO 10" the name comes later, and the scorer finds it.
    if _is_npc(match) and _COUNTED.match(match.rest()):
        return None
    if any(token.type in ("WORD", "NUMBER") for token in tokens):
        return _written(match, name, tokens, said_d20=said_d20)
    if not name:
        return None
    if match.has("NEW"):
        blank = Sheet(displayable(name), "d20" if said_d20 else "gurps")
        is_meant = match.addressed or (match.value("SHEET") == "plain" and name.istitle())
        return WriteSheet(blank, _is_npc(match)) if is_meant else None
    if not match.may_mean_character(name):
        return None
    if not (match.command or match.is_character(name)) and match.context.has_sheet and announced_name(match.text):
        return None if _is_npc(match) else RenameSheet(name)  # "no, il personaggio si chiama Eldrin"
    return SwitchSheet(name) if match.has("USE") else ShowSheet(name)


def owned_sheet(match: Match) -> Intent | None:
    name, tokens = match.name("PERSON"), match.text_tokens()
    if any(token.type == "NUMBER" for token in tokens):
        return _written(match, name, tokens)
    is_all = all(token.type != "WORD" for token in tokens)
    return ShowSheet(name) if is_all and match.may_mean_character(name) else None


def set_traits(match: Match) -> Intent | None:
    who, tokens = _with_owner(match, match.text_tokens())
    return (
        _written(match, who, tokens)
        if match.command or not who or (match.may_mean_character(who) and len(who.split()) <= _LONGEST_OWNER)
        else None
    )


def has_own(match: Match, who: str) -> bool:
    return not who and (match.addressed or match.context.has_sheet)


def _with_owner(match: Match, tokens: list[Token]) -> tuple[str, list[Token]]:
    """Takes a known character out of "Mirtilla's ST to 12", "FO di Mirtilla a 12" or "Mirtilla: FO 12"."""
    words = match.tagged.words
    tokens = list(dropwhile(lambda token: token.word in words.unspoken, tokens))
    if match.has("WHO", "PERSON"):
        return match.name("WHO", "PERSON"), tokens
    for start in range(min(len(tokens), 8)):
        if start == 0 or mixed("list", "owner").longest(tokens, start - 1)[0]:
            for end in range(min(len(tokens), start + 4), start, -1):
                name = match.text[tokens[start].start : tokens[end - 1].end]
                if tokens[end - 1].type in ("WORD", "NUMBER") and match.is_character(name):
                    owns = (
                        end < len(tokens) and "OWNS" in words.lexicon.meanings.get(tokens[end].word, (None, (), {}))[2]
                    )
                    return name, tokens[: max(0, start - 1)] + tokens[end + owns :]
    return "", tokens


def _written(match: Match, name: str, tokens: Sequence[Token], *, said_d20: bool = False) -> Intent | None:
    # A name that was taken out of the middle leaves a gap.
    text = "".join(
        (
            match.text[before.end : token.start]
            if not any(map(str.isalnum, match.text[before.end : token.start]))
            else " "
        )
        + match.text[token.start : token.end]
        for before, token in zip([*tokens[:1], *tokens], tokens, strict=False)
    )
    text += ")" * (text.count("(") > text.count(")"))  # The form ends at the last word or number.
    adds_to_d20 = match.context.system(name) == "d20" and (bool(name) or not _is_npc(match))
    block = read_block(text, match.tagged.words.lang, name, adds_to_d20=adds_to_d20, said_d20=said_d20)
    written = WriteSheet(block.sheet, _is_npc(match), block.unread, block.section if "\n" in text else None)
    if block.unread or not block.entries:
        # "il personaggio ha Movimento 5, quanto salta? grazie"
        is_meant = match.command or ("?" not in match.text and _opens_as_a_sheet(match, name, tokens))
        if not is_meant or not (block.unread or match.command):
            return None
        return (
            written if block.entries else BadSheet("bad_entry", block.unread[0] if block.unread else displayable(text))
        )
    return written if match.command or _reads_as_a_sheet(match, name, block) else None


def _reads_as_a_sheet(match: Match, name: str, block: Block) -> bool:
    """Unlike "scheda video: RTX 3080"."""
    sheet = block.sheet
    names = [each.name for each in sheet.traits] + [each.name for each in sheet.weapons]
    if len(names) < block.entries or any(is_known_trait(each, match.context) for each in names):
        return bool(name) or has_own(match, name) or block.entries > 1
    are_levels = all(trait.level < USUAL_LEVELS.stop for trait in sheet.traits)
    is_named = match.is_character(name) or (name[:1].isupper() and (match.addressed or names[0][0].isupper()))
    return are_levels and (is_named or (has_own(match, name) and (match.addressed or match.has("TO_SHEET"))))


def _opens_as_a_sheet(match: Match, name: str, tokens: Sequence[Token]) -> bool:
    """Whether a list that could not be read was plainly meant as one, and so deserves the cause."""
    if "question" in match.lead_ins or (match.value("SHEET") == "loose" and not name[:1].isupper()):
        return False
    values = [token for token in tokens if token.type in ("WORD", "NUMBER")]
    entries = [number.type == "NUMBER" and is_standard_trait(word.word) for word, number in pairwise(values)]
    if not name:
        return match.addressed and any(entries[:2])
    return any(entries[:2]) or sum(entries) > 1 or (match.addressed and ":" in match.text and name[:1].isupper())


def listing(match: Match) -> Intent | None:
    """ "svantaggi: Curiosità (12), Onestà" adds to one's own sheet."""
    block = read_block(
        match.text[match.parts[0].start :], match.tagged.words.lang, "", adds_to_d20=match.context.system() == "d20"
    )
    is_meant = match.addressed and match.context.has_sheet and block.entries > len(block.unread)
    return WriteSheet(block.sheet, unread=block.unread) if is_meant else None


def _is_npc(match: Match) -> bool:
    return match.has("NPC") or match.command == "npc"


def owners_sheet(phrase: Phrase) -> Iterator[Candidate]:
    """ "Mirtilla's sheet: ST 11", for a name that is new to the table."""
    name, word, colon = phrase.chunks[:3]
    if (
        name.type == "WORD"
        and phrase.is_capitalised(name)
        and phrase.marks(word, "sheet_word")
        and colon.type == "COLON"
    ):
        text = Token("TEXT", "", colon.end, len(phrase.text))
        match = Match("sheet", phrase.tagged, (text,), frozenset(), phrase.addressed, "", None)
        if phrase.text.startswith(("'", "’"), name.end) and (
            written := _written(match, phrase.quote(name), match.text_tokens())
        ):
            yield Candidate("sheet", written, phrase.chunks)


def bare_sheet(phrase: Phrase) -> Iterator[Candidate]:
    """All four attributes make a sheet even without the word, and so does a new name with AC and HP."""
    levelled = {number.label.value for number in phrase.of("NUMBER") if number.label}
    named = {skill.value for skill in phrase.of("SKILL")}
    # The 11 of "HT 11 HP 14" is parsed as hit points.
    has_attributes = named.issuperset(PRIMARY) and len(levelled.intersection(PRIMARY)) + phrase.holds("MEASURE") >= len(
        PRIMARY
    )
    is_a_foe = phrase.has("stat:armor_class") and phrase.has("pool") and not phrase.asks
    if not (has_attributes or is_a_foe) or cast_reading.is_counted(phrase) or cast_reading.kinds_in(phrase):
        return
    is_own = phrase.has("me") and ((phrase.has("sheet_word") and not phrase.asks) or lacks_a_sheet(phrase.context))
    is_restated = has_attributes and phrase.context.is_gm and phrase.chunks[1].type == "CHARACTER"
    if is_restated and phrase.marks(phrase.chunks[0], "npc_word") and (first := cast_reading.first_entry(phrase)):
        if npc := cast_reading.values_from(phrase, first, phrase.chunks[1].value, npc=True):
            yield Candidate("sheet", npc, phrase.chunks)
        return
    if phrase.has("new_npc") and not is_own:
        return
    context, text = phrase.context, Token("TEXT", "", 0, len(phrase.text))
    match = Match("sheet", phrase.tagged, (text,), frozenset(), True, "sheet", None)
    written = sheet(match)
    if not isinstance(written, WriteSheet):
        return
    if (word := written.sheet.name.partition(" "))[2] and word[0].islower() and is_listed(word[0], "article"):
        written = replace(written, sheet=replace(written.sheet, name=word[2][:1].upper() + word[2][1:]))
    if (word := written.sheet.name.partition(" "))[2][:1].isupper() and word[0].islower() and _is_a_role(word[0]):
        written = replace(written, sheet=replace(written.sheet, name=word[2]))
    if is_talk(written.sheet.name) and "\n" in phrase.text:
        block = read_block(phrase.text, phrase.words.lang)
        written = written if is_talk(block.sheet.name) else replace(written, sheet=block.sheet, unread=block.unread)
    heading = phrase.text[: (cast_reading.first_entry(phrase) or phrase.chunks[0]).start]
    if is_talk(written.sheet.name) and (found := introduced_name(heading)):
        written = replace(written, sheet=replace(written.sheet, name=displayable(heading[slice(*found)])))
    name = written.sheet.name
    if phrase.addressed and not has_attributes and (restated := _restated(phrase)):
        yield Candidate("sheet", restated, phrase.chunks)
        return
    is_new = bool(name) and not match.is_character(name) and not is_talk(name)
    is_headed = not name.islower() or f"{name}:" in phrase.text or (phrase.addressed and context.is_gm)
    is_of_another = phrase.holds("ROLL") or (phrase.holds("CHARACTER") and not (context.is_private and context.is_gm))
    if not (has_attributes or (is_new and is_headed and is_whole(written.sheet) and not is_of_another)):
        return
    if phrase.addressed:
        is_npc = is_new and context.is_gm and (context.is_private or not has_attributes or _is_one_more_foe(phrase))
        is_mine = phrase.has_between(0, (cast_reading.first_entry(phrase) or phrase.chunks[-1]).start, "me")
        is_npc = is_npc and (phrase.has("npc_word") or not is_mine)
        yield Candidate("sheet", replace(written, npc=is_npc), phrase.chunks)
    elif is_new and is_headed and not phrase.asks:
        yield Candidate("sheet", OfferSheet(written), phrase.chunks)


def _is_a_role(word: str) -> bool:
    return fold(word) in mixed("list", "person").meanings


def _restated(phrase: Phrase) -> WriteSheet | None:
    """In "Grukk ha CA 17 e 30 pf" the points are no damage."""
    who, verb = phrase.chunks[:2]
    sheet = phrase.context.sheet_of(who.value) if who.type == "CHARACTER" else None
    if not (sheet and sheet.system == "d20" and is_listed(verb.word, "with") and not sheet.hp_lost):
        return None
    block = read_block(phrase.text[verb.end :], phrase.words.lang, sheet.name, said_d20=True)
    return WriteSheet(block.sheet) if is_whole(block.sheet) and not block.unread else None


def _is_one_more_foe(phrase: Phrase) -> bool:
    """ "e poi il Greco: FO 11", at a table that has NPCs."""
    context, first = phrase.context, phrase.chunks[0]
    goes_on = first.type in ("AND", "THEN") or first.lead in ("the", "a")
    return goes_on and any(context.standing(name) == "npc" for name in context.characters.values())
