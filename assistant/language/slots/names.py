"""Finds what a roll is called, and whose it is."""

from assistant.language.phrase import LINKS, Phrase
from assistant.language.scanner import Token
from assistant.language.skills import trait_key
from assistant.model.names import fold
from assistant.model.sheet import Sheet

_NAME_PARTS = frozenset({"WORD", "SKILL", "OF", "STAT", "UNIT", "SIDED"})
_BEFORE_A_LEVEL = LINKS | {"LEVEL", "UNDER", "AGAINST", "COMPARE", "CLOSE", "SIGN"}
_AFTER_A_VERB = frozenset({"UNDER", "OF", "PREP", "AGAINST", "AT", "COLON", "QUOTE", "ROLL", "DIE", "LEVEL", "DICE"})
_LONGEST_NAME = 6
_LONGEST_TAIL = 2


def name_by_level(phrase: Phrase, level: Token) -> list[Token]:
    """The chunks that name the level: its skill, what the roll verb takes, or the words next to it."""
    if level.label is not None and level.label.type == "SKILL":
        return widened(phrase, level.label)
    verbs = [verb for verb in phrase.of("ROLL") if verb.at < level.at]
    of_verb = name_after_verb(phrase, verbs[-1]) if verbs else []
    if of_verb and of_verb[0].clause == level.clause:
        return of_verb
    beside = _name_after_of(phrase, level) or _run_to(phrase, phrase.before(level, _BEFORE_A_LEVEL))
    touches = bool(beside) and beside[-1].at >= level.at - 1 and not phrase.marks(beside[-1], "reads")
    if level.label and beside and not phrase.is_capitalised(beside[0]) and level.label.type != "LEVEL":
        return of_verb or name_anywhere(phrase)  # "devo fare 11 o meno" has no name
    if beside and not phrase.is_capitalised(beside[0]) and any(chunk.type == "SKILL" for chunk in of_verb):
        return of_verb
    return beside if touches else of_verb or name_anywhere(phrase) or beside


def _name_after_of(phrase: Phrase, level: Token) -> list[Token]:
    """ "14 di Araldica", but not "11 in the little box"."""
    of = phrase.after(level)
    name = _run_from(phrase, phrase.after(of)) if of.type == "OF" else []
    return name if name and name[0].lead != "the" and (name[0].type == "SKILL" or not phrase.holds("SKILL")) else []


def name_after_verb(phrase: Phrase, verb: Token) -> list[Token]:
    """ "tiro su Furtività", and also "a Mechanic roll"."""
    previous = phrase.before(verb)
    if previous.type == "SKILL":
        return widened(phrase, previous)
    first = phrase.after(verb, _AFTER_A_VERB)
    while first.type == "CHARACTER" or says_secret(phrase, first) or phrase.marks(first, "secretly", "everyone"):
        first = phrase.after(first, _AFTER_A_VERB)
    name = _run_from(phrase, first)
    if not name and previous.type == "WORD":
        compound = _run_to(phrase, previous)
        return compound if compound and compound[0].lead in ("a", "my") else []
    return name


def name_anywhere(phrase: Phrase) -> list[Token]:
    for verb in reversed(phrase.of("ROLL")):
        name = name_after_verb(phrase, verb)
        if any(chunk.type == "SKILL" for chunk in name):
            return name
    skills = sorted(phrase.of("SKILL"), key=lambda skill: not phrase.is_capitalised(skill))
    return widened(phrase, skills[0]) if skills else []


def sheet_in_question(phrase: Phrase) -> Sheet | None:
    """The sender's own, or else that of the first character named. It decides the system."""
    context = phrase.context
    named = filter(None, (context.sheet_of(chunk.value) for chunk in phrase.of("CHARACTER")))
    return (next(named, None) if context.is_gm else None) or context.sheet_of() or next(named, None)


def party_sheets(phrase: Phrase) -> list[Sheet]:
    """Of the characters that the players have in play."""
    context = phrase.context
    played = {sheet.name: sheet for sheet in map(context.sheet_of, context.players.values()) if sheet}
    return [played[name] for name in context.characters.values() if name in played and context.standing(name) != "npc"]


def is_on(sheet: Sheet | None, key: str) -> bool:
    if sheet is None:
        return False
    is_a_weapon = any(key in (trait_key(weapon.name), fold(weapon.title)) for weapon in sheet.weapons)
    is_resisted = any(each.self_control and key == fold(each.name) for each in sheet.advantages)
    return is_a_weapon or is_resisted or any(key in (trait.key, fold(trait.specialization)) for trait in sheet.traits)


def key_of(phrase: Phrase, name: list[Token]) -> str:
    """A longer name is a skill of its own: "Spada del Destino" is not Broadsword."""
    if len(name) == 1 and name[0].type == "SKILL":
        return str(name[0].value)
    return trait_key(phrase.quote(*name))


def capitalised_runs(phrase: Phrase, opening: bool = False) -> list[list[Token]]:
    """Words that are written as a name which the table does not know. `opening` admits a sentence's first."""
    runs: list[list[Token]] = []
    for word in phrase.chunks:
        opens = phrase.before(word).type in ("EDGE", "STOP") and not word.lead
        if (
            word.type not in ("WORD", "SKILL", "STAT")
            or not phrase.is_capitalised(word)
            or phrase.quote(word).isupper()
        ):
            continue
        if (
            runs
            and all(each.type in ("OF", "PREP") for each in phrase.between(runs[-1][-1], word))
            and word.at - runs[-1][-1].at <= 2
        ):
            runs[-1] += phrase.span(runs[-1][-1].at + 1, word.at + 1)
        elif not opens or (opening and not phrase.words.knows(word.word)):
            runs.append([word])
    return runs


def chunks_spelling(phrase: Phrase, name: str) -> list[Token]:
    """Those whose words are that name, whatever they were tagged as."""
    key = fold(name)
    for first in phrase.chunks if key.partition(" ")[0] in fold(phrase.text) or phrase.holds("SKILL") else ():
        if first.type == "SKILL" and first.value == trait_key(name):
            return [first]
        for last in phrase.span(first.at, first.at + _LONGEST_NAME) if key.startswith(first.word or " ") else ():
            if fold(phrase.quote(first, last)) == key:
                return phrase.span(first.at, last.at + 1)
    return []


def says_secret(phrase: Phrase, word: Token) -> bool:
    """ "tiro nascosto" does; the "Hidden" of "Hidden Lore" is part of a name."""
    return phrase.marks(word, "secret") and not (_continues(phrase, word) and _continues(phrase, phrase.after(word)))


def widened(phrase: Phrase, skill: Token) -> list[Token]:
    """A known skill may be part of a longer name in capitals: "Spada del Destino", "Interpretive Goblin Dance"."""
    first = last = skill
    if phrase.is_capitalised(skill):
        while _continues(phrase, word := phrase.after(last, ("OF",))):
            last = word
        while _continues(phrase, word := phrase.before(first, ("OF",))) and phrase.before(word).type == "ROLL":
            first = word
    return [skill] if first is last else phrase.span(first.at, last.at + 1)


def _continues(phrase: Phrase, word: Token) -> bool:
    return word.type == "WORD" and phrase.is_capitalised(word)


def _run_from(phrase: Phrase, first: Token) -> list[Token]:
    if first.type == "SKILL" and not _reaches_a_level(phrase, first):
        return widened(phrase, first)
    if first.type not in ("WORD", "SKILL", "STAT"):
        return []
    last = first
    while last.at - first.at < _LONGEST_NAME and _joins(phrase, following := phrase.after(last)):
        last = following
    name = phrase.span(first.at, last.at + 1)
    while name[-1].type in ("OF", "PREP"):
        name.pop()
    return name


def _reaches_a_level(phrase: Phrase, skill: Token) -> bool:
    """ "spada laser 14": the words between a skill and its level are the rest of its name."""
    following = phrase.after(skill)
    level = phrase.after(skill, ("WORD",))
    return (
        following.type == "WORD"
        and not following.lead
        and level.type == "NUMBER"
        and level.at - skill.at <= _LONGEST_TAIL + 1
    )


def _joins(phrase: Phrase, chunk: Token) -> bool:
    """A preposition joins a name only before a capital: "Tiro alla Fune", but not "Katana al buio"."""
    if chunk.type == "PREP":
        return chunk.value == "place" and _continues(phrase, phrase.after(chunk))
    return chunk.type in _NAME_PARTS and not (chunk.lead and chunk.type != "WORD")


def _run_to(phrase: Phrase, last: Token) -> list[Token]:
    if last.type not in ("WORD", "SKILL", "STAT"):
        return []
    first = last
    while (
        last.at - first.at < _LONGEST_NAME and not first.lead and (previous := phrase.before(first)).type in _NAME_PARTS
    ):
        first = previous
    name = phrase.span(first.at, last.at + 1)
    capitals = [at for at, chunk in enumerate(name) if phrase.is_capitalised(chunk)]
    # Narration may run straight into the name; capitals then show where the name starts.
    if capitals and capitals[-1] == len(name) - 1:
        start = len(name) - 1
        while start and (start - 1 in capitals or (name[start - 1].type == "OF" and start - 2 in capitals)):
            start -= 1
        name = name[start:]
    while name[0].type == "OF":
        name.pop(0)
    return name
