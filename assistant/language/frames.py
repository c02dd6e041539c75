"""What a feature declares about its words: frames, forms, set phrases and commands."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from assistant.language.doubt import Doubt
from assistant.language.forms import Match
from assistant.language.phrase import Phrase, found_once
from assistant.language.scanner import Token
from assistant.model.context import Context
from assistant.model.intent import Intent
from assistant.model.messages import File
from assistant.model.names import fold, is_form_of, kind_of

ROLL_COMMANDS = ("roll", "secret", "call", "party")


class Candidate(Struct):
    """One way to read a message, for the scorer to weigh against the others."""

    label: str
    """Dotted, from the general to the particular: "change.pool.lose" also has the weights of "change.pool"."""
    intent: Intent
    used: Sequence[Token]
    """The chunks that it accounts for. The first is where the request stands."""
    traits: Sequence[str] = ()
    """What the frame noticed about this reading, as features."""
    subject: "Subject | None" = None
    command: str = ""
    """The same request as a command, by its English name and without the slash, for a button to offer."""


class Subject(Struct, frozen=True):
    """Whom a reading is about."""

    role: Literal["self", "named", "called", "party", "many", "foe"]
    who: str = ""
    chunk: Token | None = None
    standing: str = ""
    """Of a name: "own", "player" or "npc" for a character, else "person" or "stranger"."""


class Frame(Struct, frozen=True):
    """One kind of request, whose words may come in any order and among any others."""

    label: str
    triggers: str
    """Tags and cues: "ROLL | SKILL MODIFIER" needs the first, or both of the others. "" is always tried."""
    read: Callable[[Phrase], Iterable[Candidate]]
    fits: Callable[[Context], bool] | None = None
    """What must hold at the table for it to be overheard."""
    commands: Container[str] = ()
    step: int = 0
    """Above 0 for a roll that can be one of several in a message. A later step takes the highest that fits."""
    is_exact: bool = False
    """Whatever it reads needs no weighing."""
    gate: str | None = None
    """Narrower triggers, for what is overheard at a table with no sheets or GM."""
    supersedes: tuple[str, ...] = ()
    """The labels of plainer readings of the same words, which are dropped where this frame reads them."""
    is_open: bool = False
    """It is tried on every addressed message at a table in play, since its words are too many to list."""


class SetPhrase(Struct, frozen=True):
    """A whole message with no variable part."""

    intent: Intent | Callable[[Match], Intent | None]
    fits: Callable[[Context], bool] | None = None
    """What must hold at the table for it to be overheard."""


class Command(Struct, frozen=True):
    example: str
    purpose: str = ""
    """Puts it in the networks' menus."""
    alone: str = ""
    """The set phrase that it means with no arguments."""
    variant_of: str = ""
    """The command whose usage it shows."""


class Pasted(Struct, frozen=True):
    text: str
    lang: str
    addressed: bool
    command: str
    context: Context
    file: File | None


Expected = Mapping[str, Callable[[Candidate, Phrase], bool] | None]
"""Readings that may be taken from one part of a message, by how their labels begin, with any test of the whole."""


class Reading(Struct, frozen=True):
    frames: Sequence[Frame] = ()
    forms: Mapping[str, Callable[[Match], Intent | None]] = {}
    """By the name of their rule. None means: not this after all."""
    phrases: Mapping[str, SetPhrase] = {}
    commands: Mapping[str, Command] = {}
    pasted: Callable[["Pasted"], Intent | None] | None = None
    """Gets a message before it is tagged, if it has several lines, is long, or comes with a file or a quote."""
    notices: Callable[[Phrase], list[str]] | None = None
    """What the feature can tell the scorer about a message, whichever frames are tried on it."""
    otherwise: Callable[[Phrase, Sequence[str], bool], Intent | None] | None = None
    """What to make of an addressed message that no frame takes, given the commands that came nearest and
    whether it seems a request."""
    overrules: Callable[[Phrase, Intent], Intent | None] | None = None
    """Gets what an addressed message that is no command was read as, and may give another meaning for it."""
    adds: Callable[[Phrase, Intent], Intent | None] | None = None
    """Gets what any phrase was read as, and may give something that has to be done with it."""
    expected: Expected = {}


def plain_frame(
    label: str, triggers: str, intent: Intent, command: str, fits: Callable[[Context], bool] | None = None
) -> Frame:
    """A frame with no slots."""
    cues = [way.split()[0] for way in triggers.split("|")]
    cues += [cue for cue in triggers.split() if cue.islower() and cue not in (*cues, "me", "we")]

    def read_plain(phrase: Phrase) -> list[Candidate]:
        used = sorted(phrase.marked(*cues), key=lambda chunk: not phrase.marks(chunk, cues[0]))
        return [Candidate(label, intent, used or phrase.chunks[:1], [f"cued {bool(used)}"], command=command)]

    return Frame(label, triggers, read_plain, fits, is_open=intent.only_looks)


def subjects(phrase: Phrase, *, changes: bool) -> list[Subject]:
    """The sender and each character named. Overheard, only those whom the sender may change or look at."""
    context = phrase.context
    found = [Subject("self")] if context.has_sheet or (phrase.addressed and not phrase.holds("CHARACTER")) else []
    for subject in named_subjects(phrase):
        allowed = context.is_gm or subject.standing == "own" or (subject.standing == "player" and not changes)
        if phrase.addressed or (allowed and subject.standing in ("own", "player", "npc")):
            found.append(subject)
    return found


def named_subjects(phrase: Phrase, most: int = 4) -> list[Subject]:
    """An unknown name counts too, so that a request about a stranger does not fall on the sender."""
    named = {_character_of(phrase, chunk.value): chunk for chunk in reversed(phrase.of("CHARACTER"))}
    found = [Subject("named", who, chunk, phrase.context.standing(who)) for who, chunk in reversed(named.items())]
    for word in phrase.of("WORD") if not found else ():
        is_placed = phrase.before(word).type in ("EDGE", "PREP", "AT", "OF", "STOP", "SYMBOL")
        # Any word has a capital at the start of a sentence, so there it takes a verb or a comma to make it a name.
        opens = phrase.before(word).type in ("EDGE", "STOP")
        following = phrase.after(word, ("COMMA", "COLON"))
        is_a_name = (
            not opens
            or following.type == "ROLL"
            or phrase.marks(following, "lose", "gain", "rest", "carry")
            or phrase.command
        )
        if is_placed and is_a_name and phrase.is_capitalised(word) and not phrase.words.knows(word.word):
            is_known = word.word in phrase.context.players
            found.append(Subject("named", phrase.quote(word), word, "person" if is_known else "stranger"))
    return found[:most]


class Group(Struct, frozen=True):
    """A word for the numbered characters of one kind: "ghouls" for Ghoul 1 and Ghoul 2, or "the ghoul" for either."""

    chunk: Token
    kind: str
    names: list[str]
    is_plural: bool


@found_once
def groups(phrase: Phrase) -> Sequence[Group]:
    kinds: dict[str, list[str]] = {}
    for key, name in phrase.context.characters.items():
        if kind := kind_of(key):
            kinds.setdefault(kind, []).append(name)
    found = []
    # "The guardians" are the Tomb guardians.
    heads = {kind: kind.rpartition(" ")[2] for kind in kinds}
    initials = {each[0] for each in (*kinds, *heads.values())}
    for word in [each for each in phrase.chunks if each.word[:1] in initials]:
        for kind, names in kinds.items():
            if word.word[0] not in (kind[0], heads[kind][0]):
                continue
            is_alone = phrase.before(word).word not in kind.split()
            first = heads[kind] if is_alone and is_form_of(word.word, heads[kind]) else kind.split()[0]
            is_named = word.type == "CHARACTER" and fold(word.value) == kind
            if (word.type in ("WORD", "SKILL") or is_named) and names[1:] and is_form_of(word.word, first):
                before = phrase.before(word)
                is_plural = word.word != first or (before.type == "NUMBER" and before.value > 1)
                is_plural |= phrase.has("everyone", "each_one", "both") or phrase.has_between(
                    word.start - 2, word.start, "several"
                )
                found.append(Group(word, kind, names, is_plural))
    return found


def alike(phrase: Phrase) -> Group | None:
    return next((group for group in groups(phrase) if group.is_plural), None)


def _character_of(phrase: Phrase, name: str) -> str:
    """A player's name stands for their character."""
    sheet = None if fold(name) in phrase.context.mentioned else phrase.context.sheet_of(name)
    return sheet.name if sheet else name


def speaks_to_all(phrase: Phrase) -> bool:
    """ "tutti", "a testa", or a verb in the plural: "perdete"."""
    plural = phrase.words.plural_endings
    if (
        phrase.has("you_two")
        and sum(phrase.context.standing(each) == "player" for each in phrase.context.characters.values()) > 2
    ):
        return False
    return phrase.has("everyone", "you_all", "each_one") or any(each.word.endswith(plural) for each in phrase.chunks)


def listed_together(phrase: Phrase, found: list[Subject]) -> list[Subject]:
    """The characters of "Orco 1 e Orco 2", of whom no reading may leave one out."""
    named = [each for each in found if each.chunk and each.standing in ("own", "player", "npc")]
    ends = [each.chunk for each in named if each.chunk][-2:]
    if len(ends) != 2:
        return []
    first, last = sorted(ends, key=lambda chunk: chunk.at)
    joints = [chunk.type for chunk in phrase.between(first, last) if chunk.type not in ("PREP", "AT")]
    are_hailed = phrase.before(first).type in ("EDGE", "STOP") and phrase.after(last).type in ("COMMA", "COLON")
    are_hailed = are_hailed and all(each.standing == "player" for each in named)
    return named if joints == ["AND"] or (joints == ["COMMA"] and are_hailed) else []


def name_lists(phrase: Phrase) -> list[list[Token]]:
    """The names of "Ilde, Ugo e Bea" or "a Ilde e a Ugo"."""
    lists: list[list[Token]] = []
    for name in phrase.of("CHARACTER"):
        between = phrase.between(lists[-1][-1], name) if lists else []
        if [each.type for each in between if each.type not in ("PREP", "AT")] in (["AND"], ["COMMA"]):
            lists[-1].append(name)
        else:
            lists.append([name])
    return [names for names in lists if names[1:] and phrase.before(names[-1], ("PREP", "AT")).type == "AND"]


def is_about_another(candidate: Candidate, phrase: Phrase) -> bool:
    """Its subject is named in an earlier sentence, and its own has one: "Ilde si salva. Ugo cade e perde 3 PD"."""
    subject, anchor = candidate.subject, candidate.used[0]
    if not (subject and subject.role == "named" and subject.chunk and phrase.holds("STOP")):
        return False
    stops = [each for each in phrase.between(subject.chunk, anchor) if each.type == "STOP"]
    if not stops or candidate.label.startswith("fight."):
        return False
    sentence = phrase.sentence_of(anchor)
    opening = sentence.chunks[0]
    if any(each.value == subject.chunk.value for each in sentence.of("CHARACTER")):
        return False
    is_for_all = sentence.marks(opening, "everyone")
    return (
        (opening.type == "CHARACTER" and opening.at < anchor.at)
        or len(stops) > 1
        or sentence.has("you_all")
        or is_for_all
    )


def attempt(
    label: str, used: Sequence[Token], traits: Sequence[str], fill: Callable[[], Intent], command: str = ""
) -> Candidate:
    """A doubt competes like any reading, so that the assistant asks only about what is plainly a request."""
    try:
        return Candidate(label, fill(), used, traits, command=command)
    except Doubt as doubt:
        return Candidate(label, doubt.intent, used, [*traits, "doubt"])


def addressed_only(context: Context) -> bool:
    return False


def in_play(context: Context) -> bool:
    return context.is_in_play


def from_the_gm(context: Context) -> bool:
    return context.is_gm


def from_someone_playing(context: Context) -> bool:
    return context.has_sheet or context.is_gm
