"""Reads states that are set or lifted, and the question of how everyone stands."""

from collections.abc import Iterator

from msgspec import Struct

from assistant.features.combat.reading.sides import named, number_before
from assistant.features.combat.states import ALL_STATES, SHOCK
from assistant.features.combat.values import SetStates, ShowStanding
from assistant.language.frames import (
    Candidate,
    Frame,
    Subject,
    from_someone_playing,
    groups,
    listed_together,
    plain_frame,
    speaks_to_all,
)
from assistant.language.lexicon import keyed, read
from assistant.language.phrase import LINKS, Phrase
from assistant.language.scanner import Token
from assistant.language.slots.names import party_sheets
from assistant.model.names import displayable, fold
from assistant.model.sheet import Sheet
from assistant.rules.footing import POSTURES, Status

_ENDED_BY = {"stands": POSTURES, "wakes": ("unconscious",), "lives": ("dead",), "all_clear": (ALL_STATES,)}
_MOST_ROUNDS = 10_000


class _Mention(Struct):
    words: list[Token]
    gained: Status | None = None
    lost: tuple[str, ...] = ()


def _states(phrase: Phrase) -> Iterator[Candidate]:
    if not (
        phrase.has("status", "ailment", "rounds", *_ENDED_BY)
        or phrase.command
        or _held_words(phrase)
        or _lifts_shock(phrase)
    ):
        return
    if phrase.has("stands") and phrase.has("leaves") and phrase.has("fight") and not phrase.command:
        return  # Whoever gets up only to flee is out of the fight.
    context, said = phrase.context, named(phrase)
    found = [each for each in said if each.standing == "own" or context.is_gm or phrase.addressed]
    if context.has_sheet and not (phrase.command and said) and not any(each.standing == "own" for each in found):
        found.append(Subject("self"))
    elif context.is_gm and not said and context.standing(context.fight.acting) == "npc":
        found.append(Subject("self", context.fight.acting))
    everyone = _all_of(phrase, said)
    found = (
        [Subject("party", everyone[0], next(iter(phrase.marked("everyone")), said[-1].chunk if said else None))]
        if everyone
        else found
    )
    count = number_before(phrase, "rounds")
    rounds = count.value if count and 0 < count.value <= _MOST_ROUNDS else None
    all_mentions = _mentions(phrase, rounds is not None)
    for subject in found[: 1 if phrase.command else None] if all_mentions else ():
        sheet = context.sheet_of(subject.who)
        if _is_one_of_several(phrase, subject):
            continue
        mentions = _mentions_of(phrase, subject, said, all_mentions)
        is_one_speech = phrase.command or (phrase.addressed and not said[1:] and all(each.lost for each in mentions))
        for chosen in [mentions, *([each] for each in mentions if mentions[1:] and not is_one_speech)] * bool(mentions):
            if not phrase.addressed and any(_has_own_subject(phrase, each, subject) for each in chosen):
                continue
            gained = tuple(each.gained for each in chosen if each.gained)
            lost = tuple(key for each in chosen for key in each.lost)
            used = [*(word for each in chosen for word in each.words), *phrase.marked("rounds", "mark", "lifted")]
            traits = [f"all {len(chosen) == len(mentions)}", f"timed {bool(rounds)}", f"gains {bool(gained)}"]
            traits += [
                f"changes {_changes(sheet, gained, lost)}",
                f"own turn {context.fight.acting == (sheet and sheet.name)}",
            ]
            traits += [f"state {each.key if not each.name else 'own'}" for each in gained]
            setting = SetStates(subject.who, gained, lost, rounds if gained else None, tuple(everyone[1:]))
            used += [*phrase.of("CHARACTER"), *phrase.marked("everyone")] if everyone else []
            yield Candidate("fight.state", setting, [*used, *filter(None, [count])], traits, subject)


def _is_one_of_several(phrase: Phrase, subject: Subject) -> bool:
    """An overheard "goblin stecchito" does not say which."""
    is_a_kind = any(
        each.chunk is subject.chunk and each.kind == subject.who and not each.is_plural for each in groups(phrase)
    )
    return is_a_kind and not (phrase.addressed or (subject.chunk and subject.chunk.lead))


def _mentions_of(phrase: Phrase, subject: Subject, said: list[Subject], mentions: list[_Mention]) -> list[_Mention]:
    """Without those in a sentence that names only others."""
    if not (subject.role == "named" and said[1:] and phrase.holds("STOP")):
        return mentions
    names = [[each.chunk for each in said if each.chunk in phrase.sentence_of(one.words[0]).chunks] for one in mentions]
    return [one for one, beside in zip(mentions, names, strict=True) if not beside or subject.chunk in beside]


def _all_of(phrase: Phrase, said: list[Subject]) -> list[str]:
    """The GM's "siete tutti spaventati", or "Ilde e Ugo sono storditi"."""
    if not phrase.context.is_gm or phrase.command or phrase.has("excepting"):
        return []
    if not said and phrase.has("you_all", "everyone") and speaks_to_all(phrase):
        return [each.name for each in party_sheets(phrase)]
    return [each.who for each in listed_together(phrase, said)]


def _has_own_subject(phrase: Phrase, mention: _Mention, subject: Subject) -> bool:
    """In "Berto svanisce, la campana cade a terra" it is the bell that falls."""
    word = mention.words[0]
    opening = phrase.clause_of(word)[0]
    is_a_noun = opening.type == "WORD" and opening.lead == "the" and opening.at < word.at
    return is_a_noun and subject.chunk is not None and subject.chunk.clause < word.clause


def _changes(sheet: Sheet | None, gained: tuple[Status, ...], lost: tuple[str, ...]) -> bool:
    held = [key[:-1] for key in sheet.state_keys] if sheet else []
    return any(each.key[:-1] not in held for each in gained) or any(key[:-1] in held for key in lost)


def _mentions(phrase: Phrase, is_timed: bool) -> list[_Mention]:
    found = []
    falls = phrase.has("status:unconscious", "status:dead") and not phrase.command
    for cue in [each for each in phrase.cues if each.startswith("status:") and not (falls and each == "status:prone")]:
        key = cue.partition(":")[2]
        status = Status(key, mental=key == "stunned" and phrase.has("mental"))
        found.append(_mention(phrase, [each for each in phrase.marked(cue) if each.type != "CHARACTER"], status))
    ailments = [
        each for each in phrase.marked("ailment") if each.type != "CHARACTER" and phrase.before(each).type != "DICE"
    ]
    ailments = ailments or _held_words(phrase)
    own = ailments or (_own_words(phrase) if not found and (is_timed or phrase.command) else [])
    for word in own[:3]:
        name = displayable(phrase.quote(word)).lower()
        name = _of_one(name, phrase.words.lang) if word in ailments else name
        found.append(_mention(phrase, [word], Status(fold(name), name)))
    if _lifts_shock(phrase):
        found.append(_Mention(phrase.marked("of_rule:shock"), lost=(SHOCK,)))
    for cue, keys in _ENDED_BY.items():
        words = phrase.marked(cue)
        has_an_object = bool(words) and phrase.after(words[-1]).type == "WORD" and phrase.after(words[-1]).lead == "the"
        if (
            words
            and not has_an_object
            and not any(each and each.gained and each.gained.key == "kneeling" for each in found)
        ):
            covered = [each for each in found if each and {*each.lost, each.gained and each.gained.key} & {*keys}]
            found = [each for each in found if each not in covered]
            words += [word for each in covered for word in each.words]
            found.append(_Mention(words, lost=keys))
    return [each for each in found if each]


def _of_one(ailment: str, lang: str) -> str:
    """Each of the "avvelenati" is "avvelenato"."""
    endings = keyed(lang, "ailment_of_one").items() if "ailment_of_one" in read(lang) else ()
    return next((ailment.removesuffix(plural) + one for plural, one in endings if ailment.endswith(plural)), ailment)


def _lifts_shock(phrase: Phrase) -> bool:
    words = phrase.marked("of_rule:shock") if phrase.addressed else []
    return any(phrase.has_in_clause(each, "lifted") for each in words) and not phrase.holds("MODIFIER")


def _mention(phrase: Phrase, words: list[Token], status: Status) -> _Mention | None:
    if (
        not words
        or not status.key
        or (not phrase.command and phrase.marks(words[-1], "resist:stun") and _may_recover(phrase))
    ):
        return None
    word = words[-1]
    start = phrase.clause_range(word)[0]
    denials = [each for each in phrase.marked("negation") if start <= each.start < word.start and each not in words]
    is_lifted = bool(denials) or phrase.has_in_clause(word, "lifted") or phrase.marks(phrase.before(words[0]), "from")
    return _Mention(words, lost=(status.key,)) if is_lifted else _Mention(words, status)


def _may_recover(phrase: Phrase) -> bool:
    return any(each.kind == "stun" for each in phrase.context.fight.awaited) and not phrase.has("mark")


def _held_words(phrase: Phrase) -> list[Token]:
    """The table's own word for a state that someone has, where it is said to be over."""
    if not phrase.has("negation", "lifted"):
        return []
    sheets = map(phrase.context.sheet_of, ["", *(each.value for each in phrase.of("CHARACTER")[:2])])
    held = {each.key for sheet in sheets if sheet for each in sheet.states if each.name}
    return [each for each in phrase.of("WORD") if each.word in held]


def _own_words(phrase: Phrase) -> list[Token]:
    """The word that is said of someone: "Ysolde è pietrificata per 3 round"."""
    for word in phrase.of("WORD"):
        is_said = phrase.before(word, LINKS - {"LINK"}).type in ("CHARACTER", "LINK", "EDGE") or phrase.marks(
            phrase.before(word), "me"
        )
        if (is_said or phrase.command) and not phrase.marks(
            word, "mark", "lifted", "rounds", "negation", "me", "all_clear", "stands"
        ):
            is_a_verb = phrase.after(word).type == "CHARACTER" or word.word in phrase.words.common
            if not is_a_verb:
                return [word]
    return []


FRAMES = [
    Frame(
        "fight.state",
        "status | ailment | stands | wakes | lives | all_clear | rounds NUMBER | negation | lifted",
        _states,
        from_someone_playing,
        ["state"],
    ),
    plain_frame("look.fight", "overview", ShowStanding(), "fight", lambda table: table.turn_order_runs),
]
