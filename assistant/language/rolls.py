"""What any roll can be wrapped in: further rolls, someone else's name, a call, the party, secrecy."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from assistant.language.doubt import Doubt
from assistant.language.frames import (
    Candidate,
    Frame,
    Subject,
    alike,
    listed_together,
    name_lists,
    named_subjects,
    speaks_to_all,
)
from assistant.language.phrase import BREAKS, EDGE, Phrase, is_firm
from assistant.language.scanner import Token
from assistant.language.slots.names import says_secret
from assistant.language.steps import split_steps
from assistant.limits import ROLLS_PER_MESSAGE
from assistant.model.intent import Intent, OverLimit, Unclear
from assistant.model.names import fold
from assistant.model.requests import (
    Apart,
    CallForRoll,
    Challenge,
    CheckRoll,
    D20Check,
    DiceRoll,
    PartyRoll,
    Request,
    Secret,
    Several,
    Step,
)
from assistant.play.terms import OneRoll

_MOST_CREATURES = range(2, ROLLS_PER_MESSAGE + 1)
_ROLL_WORDS = ("damage", "crushing", "quick", "regular", "of_strength", "contest", "reaction", "feat:act")


def tried(frame: Frame, phrase: Phrase) -> list[Candidate]:
    try:
        return list(frame.read(phrase))
    except Doubt as doubt:
        names = frame.triggers.replace("|", " ").split()
        used = [chunk for name in names for chunk in (*phrase.of(name), *phrase.marked(name))]
        return [Candidate(frame.label, doubt.intent, used or phrase.chunks[:1], ["doubt"])]


def in_series(frames: Sequence[Frame], phrase: Phrase) -> Iterator[Candidate]:
    """Each reading of the first roll, followed by the rest."""
    try:
        (first, _), *rest = split_steps(phrase)
    except Doubt as doubt:
        yield Candidate("roll", doubt.intent, phrase.of("DICE") or phrase.chunks, ["doubt"])
        return
    for frame in frames:
        for candidate in tried(frame, first):
            if not isinstance(candidate.intent, Request):
                yield candidate
                continue
            try:
                steps = _steps(candidate.intent, first, None)
                for part, only_if in rest:
                    steps += _steps(_one_roll(frames, part), part, only_if)
                if len(steps) > ROLLS_PER_MESSAGE:
                    raise Doubt(OverLimit("rolls"))
            except Doubt as doubt:
                yield replace(candidate, intent=doubt.intent, traits=[*candidate.traits, "doubt"])
                continue
            if len(steps) > 1:
                used = [*candidate.used, *(chunk for part, _ in rest for chunk in part.chunks)]
                candidate = Candidate(candidate.label, Several(tuple(steps)), used, [*candidate.traits, "several"])
            yield from _for_whom(candidate, phrase)


def _one_roll(frames: Sequence[Frame], part: Phrase) -> Request:
    for frame in frames:
        for candidate in frame.read(part):
            if isinstance(candidate.intent, Unclear | OverLimit):
                raise Doubt(candidate.intent)
            if isinstance(candidate.intent, Request):
                return candidate.intent
    raise Doubt(Unclear("what_to_roll", part.quote(*part.chunks)))


def _steps(request: Request, part: Phrase, only_if: Any) -> list[Step]:
    """ "tiro Furtività 12 tre volte"."""
    for times in part.measures("times") if isinstance(request, OneRoll) else ():
        if part.before(times, ("COMMA", "PREP")).type in ("NUMBER", "MODIFIER", "ROLL", "SKILL"):
            return [Step(request, only_if)] * min(max(1, int(times.value[1])), ROLLS_PER_MESSAGE + 1)
    return [Step(request, only_if)]


def _for_whom(candidate: Candidate, phrase: Phrase) -> Iterator[Candidate]:
    request, context, command = candidate.intent, phrase.context, phrase.command
    assert isinstance(request, Request)
    has_its_numbers = not _needs_a_sheet(request)
    if (not has_its_numbers and _asks_the_gm(phrase, candidate)) or _is_a_gift(phrase):
        return
    named = [
        each
        for each in named_subjects(phrase.sentence_of(candidate.used[0])) or named_subjects(phrase)
        if each.standing != "stranger" or not has_its_numbers or command == "call"
    ]
    sentence = phrase.sentence_of(candidate.used[0]).chunks
    is_for_all = context.is_gm and speaks_to_all(phrase.sentence_of(candidate.used[0]))
    named = [each for each in named if each.chunk in sentence] or ([] if is_for_all else named)
    if command == "call" and not named:
        named = [Subject("named", phrase.quote(word), word, "stranger") for word in phrase.of("WORD")[:1]]
    may_direct = phrase.addressed or context.is_gm or not context.has_gm
    is_one = isinstance(request, OneRoll | DiceRoll)
    options: list[tuple[Subject, Intent]] = []
    if context.is_gm and is_one and not has_its_numbers and not named and (kind := alike(phrase)):
        each_of_them = Several(tuple(Step(request.made_by(who)) for who in kind.names))
        is_large = len(kind.names) > ROLLS_PER_MESSAGE
        whole = PartyRoll(request, tuple(kind.names)) if is_large and isinstance(request, OneRoll) else each_of_them
        yield replace(candidate, intent=whole, subject=Subject("named", "", kind.chunk, "npc"), command="")
        return
    # A GM with no character has no sheet to roll on, so such words are a call to someone.
    verb = next(iter(phrase.of("ROLL")), EDGE)
    is_for_another = any(
        name.at < verb.at and fold(phrase.quote(name)) in context.mentioned for name in phrase.of("CHARACTER")
    )
    if (
        command not in ("call", "party")
        and not is_for_another
        and not (_is_for_its_targets(phrase) or _is_advice(phrase))
        and (phrase.addressed or not context.is_gm or has_its_numbers or context.has_sheet or context.is_called)
    ):
        options.append((Subject("self"), request))
    together = (
        listed_together(phrase, named) if isinstance(request, OneRoll) and may_direct and command != "call" else []
    )
    for subject in () if together else named:
        # "Ilde tira Percezione" from the GM asks her to roll. He rolls it himself "per Ilde", or in secret.
        name = subject.chunk or EDGE
        is_an_order = (
            (is_for_another or (context.is_gm and not phrase.addressed))
            and subject.standing in ("player", "person")
            and phrase.before(name).type not in ("PREP", "OF", "AT")
            and any(verb.at > name.at for verb in phrase.of("ROLL"))
            and not phrase.text.startswith(("'", "’"), name.end)
        )
        if command not in ("call", "party") and not is_an_order and (theirs := request.made_by(subject.who)) != request:
            options.append((subject, theirs))
        is_callable = subject.standing in ("player", "person") or (subject.standing == "stranger" and phrase.addressed)
        if may_direct and (is_callable or command == "call") and command not in ("party", "secret"):
            options.append((replace(subject, role="called"), CallForRoll(subject.who, request)))
    if _is_for_its_targets(phrase) and [each.standing for each in named] == ["npc"] and isinstance(request, D20Check):
        options.append((replace(named[0], role="called"), CallForRoll(named[0].who, request, is_a_save=True)))
    if not named and not has_its_numbers and (talker := _called_back(phrase, verb)):
        options.append((Subject("called", talker, None, "player"), CallForRoll(talker, request)))
    if isinstance(request, OneRoll) and may_direct and command != "call":
        if (
            speaks_to_all(phrase.sentence_of(candidate.used[0]))
            if context.is_gm and not command
            else phrase.has("everyone")
        ) or command == "party":
            options.append(
                (
                    Subject("party", chunk=next(iter(phrase.marked("everyone")), None)),
                    _with_its_exception(request, phrase),
                )
            )
        group = [subject for subject in named if subject.standing in ("own", "player", "npc")]
        # In "il Drago soffia: Ilde e Ugo, Riflessi" he is only the cause.
        listed = [each for each in group if any(each.chunk in names for names in name_lists(phrase))]
        if len(group := listed or group) > 1:
            names = tuple(subject.who for subject in group)
            are_npcs = all(subject.standing == "npc" for subject in group) and command != "party"
            each = (
                Several(tuple(Step(request.made_by(who)) for who in names)) if are_npcs else PartyRoll(request, names)
            )
            options.append((Subject("party", chunk=group[-1].chunk, standing="group"), each))
    for count in phrase.of("NUMBER") if is_one and not together else ():
        is_for_each = (
            phrase.has("each_one") or phrase.marks(phrase.before(count), "on_behalf") or (context.is_gm and not command)
        )
        is_free = (
            count.label is None
            and count not in candidate.used[:2]
            and (phrase.after(count).type in ("WORD", "CHARACTER") or phrase.has("each_one"))
        )
        if count.value in _MOST_CREATURES and is_for_each and is_free:
            options.append((Subject("many", chunk=count), Several((Step(request),) * int(count.value))))
    for subject, intent in options:
        used = [*candidate.used, *phrase.of("CHARACTER")] if subject.standing == "group" else candidate.used
        yield Candidate(candidate.label, intent, used, candidate.traits, subject, _command(candidate, subject))


def _with_its_exception(request: OneRoll, phrase: Phrase) -> PartyRoll:
    """ "tutti Furtività, Brok con svantaggio"."""
    names = [each for each in phrase.of("CHARACTER") if phrase.context.standing(each.value) == "player"]
    everyone = phrase.first_marked("everyone", "you_all")
    if len(names) != 1 or names[0].clause <= everyone.clause:
        return PartyRoll(request)
    clause = phrase.clause_of(names[0])
    has_an_edge = any(phrase.marks(each, "advantage", "disadvantage") for each in clause)
    own = sum(each.type == "MODIFIER" for each in clause)
    return PartyRoll(request, apart=Apart(names[0].value, has_an_edge, own) if has_an_edge or own else None)


def _is_advice(phrase: Phrase) -> bool:
    """A player's "schiva, ti dà +3" to one who has a roll to make."""
    context = phrase.context
    is_bidden = (phrase.has("you") and phrase.has("command")) or (phrase.has("defense") and not phrase.holds("ROLL"))
    if phrase.addressed or not is_bidden or phrase.has("me") or context.is_gm:
        return False
    owing = [each.who for each in context.fight.awaited] if context.turn_order_runs else []
    return bool(owing) and all(context.standing(who) == "player" for who in owing)


def _called_back(phrase: Phrase, verb: Token) -> str:
    """The GM's "certo, tira Borseggiare" is for the player who has just spoken."""
    context = phrase.context
    is_bidden = (
        (any(map(is_firm, phrase.of("ROLL"))) or phrase.after(verb).type == "ROLL")
        and phrase.marks(verb, "command")
        and (phrase.before(verb).type in ("EDGE", *BREAKS) or phrase.marks(phrase.before(verb), "interjection"))
    )
    is_bidden = is_bidden or (phrase.opens_with("granting") and phrase.holds("SKILL") and not phrase.has("negation"))
    is_for_one = not (phrase.addressed or context.has_sheet or phrase.asks or phrase.has("everyone", "you_all"))
    return context.last_talker if is_bidden and is_for_one and context.is_gm else ""


def _is_for_its_targets(phrase: Phrase) -> bool:
    """Whoever casts a spell does not make the save that it allows."""
    cast, save = phrase.first_marked("cast"), phrase.first_marked("saving")
    aimed_at = [each for each in phrase.of("CHARACTER") if phrase.before(each).type in ("UNDER", "AGAINST")]
    if cast is EDGE and aimed_at and aimed_at[0].clause < save.clause and phrase.context.has_sheet:
        return not phrase.context.is_gm and phrase.context.standing(aimed_at[0].value) == "npc"
    is_cast_on = cast is not EDGE and any(
        each.type in ("UNDER", "AGAINST") or phrase.marks(each, "dealt_to") for each in phrase.between(cast, save)[1:]
    )
    return is_cast_on and cast.clause < save.clause and not phrase.context.is_gm and phrase.context.has_sheet


def _is_a_gift(phrase: Phrase) -> bool:
    """The verb of "give Wren the dagger" is not that of "give me a Stealth roll"."""
    verbs = phrase.of("ROLL")
    is_giving = len(verbs) == 1 and not is_firm(verbs[0]) and phrase.marks(verbs[0], "outfitting")
    return (
        is_giving
        and phrase.after(verbs[0]).type == "CHARACTER"
        and not (phrase.command or phrase.has("roll_noun") or phrase.holds("DICE", "MODIFIER"))
    )


def _asks_the_gm(phrase: Phrase, candidate: Candidate) -> bool:
    """A player's "posso tirare Percezione?" is for the GM to answer."""
    context, clause = phrase.context, phrase.clause_of(candidate.used[0])
    is_a_question = "?" in phrase.after(clause[-1]).word and not phrase.has("requesting")
    return is_a_question and context.has_gm and not (phrase.addressed or context.is_gm)


def _needs_a_sheet(request: Request) -> bool:
    if isinstance(request, Several):
        return _needs_a_sheet(request.steps[0].request)
    if isinstance(request, D20Check):
        return bool(request.key) and all(modifier.value < 0 or modifier.reason for modifier in request.modifiers)
    return isinstance(request, CheckRoll) and request.needs_level and request.check.level is None


def _command(candidate: Candidate, subject: Subject) -> str:
    terms = candidate.command.removeprefix("roll ")
    by_role = {"self": candidate.command, "called": f"call {subject.who} {terms}", "party": f"party {terms}"}
    return by_role.get(subject.role, f"roll {subject.who} {terms}" if subject.who else "") if terms else ""


def is_secret(phrase: Phrase) -> bool:
    """Secrecy is never weighed: any word of it that is not plainly story makes the roll secret."""
    return phrase.command == "secret" or phrase.has("hushed", "outcome_only") or _says_secret(phrase)


def in_secret(intent: Intent, phrase: Phrase) -> Intent:
    if not is_secret(phrase):
        return intent
    if isinstance(intent, CallForRoll):
        intent = intent.request.made_by(intent.who)
    if isinstance(intent, Challenge):
        return replace(intent, secret=True)
    return Secret(intent, phrase.has("outcome_only")) if isinstance(intent, Request | PartyRoll) else intent


def _says_secret(phrase: Phrase) -> bool:
    """It is story when it describes a thing ("un passaggio segreto") or an action in a clause of its own."""
    for word in phrase.marked("secret", "secretly"):
        clause = [chunk for chunk in phrase.clause_of(word) if not phrase.marks(chunk, "secret", "secretly")]
        plain = [chunk for chunk in clause if chunk.type == "WORD" and not phrase.marks(chunk, *_ROLL_WORDS)]
        has_a_roll = any(
            chunk.type in ("ROLL", "SKILL", "DICE") or phrase.marks(chunk, *_ROLL_WORDS) for chunk in clause
        )
        if phrase.marks(word, "secretly"):
            if has_a_roll or not plain or phrase.context.is_gm or plain[0].at > word.at:
                return True
        elif word.type != "SKILL" and (says_secret(phrase, word) or not plain):
            beside = (phrase.before(word, ("OF", "LINK")), phrase.after(word))
            beside_a_verb = beside[0].type == "ROLL"
            if not plain or (has_a_roll and (beside_a_verb or not any(chunk in plain for chunk in beside))):
                return True
    return False
