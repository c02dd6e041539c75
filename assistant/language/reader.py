"""The one way from a message's text to its meaning.

Commands, pure notation and whole forms are exact and come first. For the rest every frame that is triggered offers its
readings, and the scorer chooses among them and plain talk.
"""

import math
import re
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from assistant.language.commands import argument_key, expand_saved_rolls, split_command
from assistant.language.compounds import compound
from assistant.language.dialects import in_our_notation
from assistant.language.doubt import Doubt
from assistant.language.evidence import Features, Surroundings, left_over
from assistant.language.forms import Match, matches, takes
from assistant.language.frames import (
    Candidate,
    Frame,
    Pasted,
    Reading,
    addressed_only,
    from_someone_playing,
    is_about_another,
)
from assistant.language.guessing import guess_language
from assistant.language.leftovers import with_the_rest
from assistant.language.lexicon import FIRST_LANGUAGE
from assistant.language.notation import whole_notation
from assistant.language.phrase import Phrase, is_firm
from assistant.language.pieces import Piece, pieces, stands_apart
from assistant.language.repairs import parsed
from assistant.language.rolls import in_secret, in_series, is_secret, tried
from assistant.language.scanner import Token, scan, skim
from assistant.language.scorer import score
from assistant.language.tagger import Tagged
from assistant.language.triggers import Triggers
from assistant.language.vocabulary import Vocabulary, vocabulary
from assistant.limits import MESSAGE_CHARACTERS
from assistant.model.context import Context
from assistant.model.intent import InOrder, Intent, OverLimit, Unclear, Understanding, Usage
from assistant.model.messages import File
from assistant.model.requests import CheckRoll, D20Check, DiceRoll
from assistant.play.terms import OneRoll, changed, check_of
from assistant.rules.limits import LARGEST_NUMBER

_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
# Soft hyphens, zero-width spaces and direction marks, which phones and pasted text slip in unseen.
_INVISIBLES = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_SILENCE = Understanding(None)
_MOST_CANDIDATES = 300
_MOST_OPTIONS = 3
_LONGEST_ORDER = 6
_LONGEST_PHRASE = 200
_MOST_LEFT_OVER = 2
_MOST_LEFT_IN_ALL = 6

# The least probabilities at which a reading is acted on, a message is no rules question, and a reading is offered.
_SURE = 0.65
_SURE_OF_A_NAMED_ROLL = 0.5
_SURE_OF_A_LOOK = 0.5
_SURE_WHEN_PLAIN = 0.4
_SURE_WHEN_DUE = 0.85
_SURE_AMID_TALK = 0.9
_SURE_IN_A_SPEECH = 0.97
_SEEMS_A_REQUEST = 0.3
_NEAR = 0.04


class Trace:
    """How a message was read, for `--explain` and for training."""

    way = "dropped by the gate"
    tagged: Tagged | None = None
    phrase: Phrase | None = None
    candidates: Sequence[tuple[Candidate, Features]] = ()
    chosen: Candidate | None = None
    weighs_all = False
    """Set for training, which learns from the exact forms' messages too."""
    is_exact = False
    is_a_piece = False


class Reader:
    def __init__(self, readings: Sequence[Reading]) -> None:
        self._frames = Triggers([frame for reading in readings for frame in reading.frames])
        self._forms = {name: form for reading in readings for name, form in reading.forms.items()}
        self._phrases = {key: phrase for reading in readings for key, phrase in reading.phrases.items()}
        self._notices = [reading.notices for reading in readings if reading.notices]
        self._pasted = [reading.pasted for reading in readings if reading.pasted]
        self._otherwise = [reading.otherwise for reading in readings if reading.otherwise]
        self._adding = [reading.adds for reading in readings if reading.adds]
        self._overruling = [reading.overrules for reading in readings if reading.overrules]
        self._expected = {label: test for reading in readings for label, test in reading.expected.items()}
        self.commands = {name: command for reading in readings for name, command in reading.commands.items()}

    def understand(
        self, text: str, *, addressed: bool, context: Context, file: File | None = None, trace: Trace | None = None
    ) -> Understanding:
        if len(text) > MESSAGE_CHARACTERS or (not text.isprintable() and _CONTROLS.search(text)):
            limit = OverLimit("message_length" if len(text) > MESSAGE_CHARACTERS else "control_characters")
            return Understanding(limit if addressed or (text[0] in "/!" and text[1:2].isalpha()) else None)
        if not text.isprintable():
            text = _INVISIBLES.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
        said = split_command(text.strip(), addressed)
        if isinstance(said, Understanding):
            return said
        text, command, named_in = said
        if command in ("", "roll", "secret"):
            text, is_marked_secret = in_our_notation(text)
            if is_marked_secret and (command or addressed or whole_notation(scan(text), text)):
                command = "secret"
        addressed = addressed or bool(command) or (text == "🎲" and context.is_called)
        if reworded := context.reworded(text, addressed):
            return self.understand(reworded, addressed=True, context=context, trace=trace)
        if not addressed and not context.is_in_play and not self._frames.may_be_for_us(skim(text), context):
            return _SILENCE
        tokens = scan(text)
        telling = _without_names(tokens, context) if command and context.is_in_play else tokens
        lang = guess_language(telling, context.usual_language)
        words = vocabulary(lang or named_in or context.usual_language or FIRST_LANGUAGE)
        # A roll's arguments tell its language better than "/r"; a sheet's are often in another than its player's.
        lang = (named_in or lang) if takes(command) else (lang or named_in)
        trace = trace or Trace()
        if "\n" in text or len(text) > _LONGEST_PHRASE or file or context.quoted or context.open_question:
            pasted = Pasted(text, words.lang, addressed, command, context, file)
            if intent := next(filter(None, (read(pasted) for read in self._pasted)), None):
                trace.way = "a pasted text"
                return Understanding(intent, lang)
        try:
            intent = self._read(text, tokens, words, addressed, command, context, file, trace)
        except Doubt as doubt:
            # It did not get as far as being read, so little says that it was a request.
            is_meant = addressed or tokens[0].type == "DICE" or words.tag(tokens[0].word) == "ROLL"
            intent, trace.way = doubt.intent if is_meant else None, "not parsed"
        return Understanding(intent, lang)

    def _read(
        self,
        text: str,
        tokens: list[Token],
        words: Vocabulary,
        addressed: bool,
        command: str,
        context: Context,
        file: File | None,
        trace: Trace,
    ) -> Intent | None:
        if command == "start":
            text, tokens = "", []  # What follows is a network's own parameter.
        if command in ("", "roll") and (expression := whole_notation(tokens, text)):
            trace.way = "pure notation"
            return DiceRoll(expression)
        trace.tagged = tagged = Tagged(text, tokens, words, context)
        if intent := self._exact(tagged, addressed, command, file, trace):
            trace.is_exact = True
            if not trace.weighs_all:
                return intent
        saved_as = ""
        if saved := expand_saved_rolls(tagged, addressed):
            text, saved_as = saved
            tokens = scan(text)
            tagged = Tagged(text, tokens, vocabulary(guess_language(tokens) or words.lang), context)
            addressed, command = addressed or bool(saved_as), command or ("roll" if saved_as else "")
        if not addressed and not self._frames.among_tokens(tagged):
            trace.way = "no frame triggered"
            return None
        trace.phrase = phrase = parsed(tagged, addressed, command)
        intent = self._weighed(phrase, trace)
        for overrules in self._overruling if intent and addressed and not command else ():
            if intent and (instead := overrules(phrase, intent)):
                trace.way += ", overruled"
                return instead
        for adds in self._adding if intent and not command else ():
            if intent and (further := adds(phrase, intent)):
                return InOrder((intent, further))
        if saved_as and isinstance(intent, DiceRoll):
            return replace(intent, label=f"{saved_as} {intent.label}".strip())
        if trace.chosen and not (trace.is_a_piece or trace.weighs_all):
            return with_the_rest(trace.chosen, phrase, partial(self._request, phrase))
        return intent

    def _exact(self, tagged: Tagged, addressed: bool, command: str, file: File | None, trace: Trace) -> Intent | None:
        key = (
            ""
            if tagged.tokens
            else self.commands[command].alone
            if command
            else "import"
            if file
            else "go"
            if tagged.text
            else "help"
        )
        if addressed and (key := key or argument_key(command, tagged)) and (command or not tagged.tokens):
            part = Token("PHRASE", "", 0, 0, key)
            found = [Match("set_phrase", tagged, (part,), frozenset(), addressed, command, file)]
        else:
            found = matches(tagged, addressed, command, file)
        for match in found:
            match.read_as_roll = partial(self._as_roll, tagged.context)
            match.read_freely = lambda: self._weighed(parsed(tagged, addressed, command), Trace())
            intent = self._set_phrase(match) if match.form == "set_phrase" else self._forms[match.form](match)
            # "elimina la scheda?" asks, and "mostra il prossimo" only looks.
            asks = "show" in match.lead_ins or ("question" in match.lead_ins and "request" not in match.lead_ins)
            if intent and (not asks or intent.only_looks):
                if any(part.type == "NUMBER" and part.value > LARGEST_NUMBER for part in match.parts):
                    raise Doubt(OverLimit("number"))
                trace.way = f"the form {match.form}: " + " ".join(part.type for part in match.parts)
                return intent
        return None

    def _as_roll(self, context: Context, text: str) -> Intent | None:
        return self.understand(f"/roll {text}", addressed=True, context=context).intent

    def _set_phrase(self, match: Match) -> Intent | None:
        phrase = self._phrases[match.parts[0].value]
        if match.addressed or (match.has("PHRASE") and (phrase.fits is None or phrase.fits(match.context))):
            return phrase.intent if isinstance(phrase.intent, Intent) else phrase.intent(match)
        return None

    def _weighed(self, phrase: Phrase, trace: Trace) -> Intent | None:
        frames = self._frames.triggered(phrase) if phrase.chunks else []
        for frame in frames:
            for candidate in frame.read(phrase) if frame.is_exact else ():
                trace.way = f"the exact frame {frame.label}"
                if not (trace.weighs_all and isinstance(candidate.intent, CheckRoll | Unclear)):
                    return in_secret(candidate.intent, phrase)
        candidates = self._candidates([frame for frame in frames if not frame.is_exact], phrase)
        if phrase.command:
            trace.way = f"the command {phrase.command}"
            best = max(
                candidates, key=lambda each: (-len(left_over(each, phrase)), "doubt" not in each.traits), default=None
            )
            return best.intent if best else self.otherwise(phrase)
        around = Surroundings(
            phrase, [each for notice in self._notices for each in notice(phrase)] if candidates else []
        )
        trace.way, trace.candidates = "the scorer", [(candidate, around.of(candidate)) for candidate in candidates]
        ranked = ranking(trace.candidates, _own_name(phrase))
        is_sure = bool(ranked) and ranked[0][1] >= _certainty_needed(ranked[0][0], phrase)
        a_request = sum(chance for _, chance in ranked)
        if ranked[1:] and a_request >= _SEEMS_A_REQUEST and not (trace.is_a_piece or trace.weighs_all):
            both = compound(phrase, [each for each, _ in ranked], is_sure, partial(self._piece, phrase))
            if both and not is_secret(phrase):
                trace.way = "the scorer, as two requests"
                return both
        # In "tocca a me? allora attacco" the question only leads up to the move.
        is_a_lead = is_sure and ranked[0][0].intent.only_looks and not phrase.text.rstrip().endswith("?")
        is_a_lead = is_a_lead or (is_sure and _is_likelier_a_story(ranked, phrase))
        if (
            not (trace.is_a_piece or trace.weighs_all)
            and (is_a_lead or not is_sure)
            and (intent := self._set_apart(phrase))
        ):
            trace.way = "the scorer, by one sentence or clause"
            return intent
        if is_sure:
            trace.chosen = ranked[0][0]
            return ranked[0][0].intent
        if not phrase.addressed:
            # Two ways to look at the same thing may share a certainty that neither has alone.
            looks = sum(chance for each, chance in ranked[:2] if each.intent.only_looks)
            return ranked[0][0].intent if ranked[1:] and looks >= _SURE_IN_A_SPEECH else None
        if ranked and _is_an_order_to_roll(phrase):
            rolls = [(each, chance) for each, chance in ranked if each.label.startswith("roll")]
            if rolls and rolls[0][1] >= _SURE * sum(chance for _, chance in ranked):
                return rolls[0][0].intent
        is_a_look = bool(ranked) and ranked[0][0].intent.only_looks and ranked[0][1] >= _SURE_OF_A_LOOK
        if is_a_look and len(left_over(ranked[0][0], phrase)) <= 2 * _MOST_LEFT_OVER:
            return ranked[0][0].intent
        near = [each.command for each, chance in ranked if chance >= _NEAR and each.command]
        options = tuple(dict.fromkeys(near))[:_MOST_OPTIONS]
        if a_request >= _SURE and len(options) == 1 and all(each.intent.only_looks for each, _ in ranked[:2]):
            return next(each.intent for each, _ in ranked if each.command == options[0])
        if a_request >= _SURE and options:
            return Unclear("which_request", options=options)
        return self.otherwise(phrase, options, a_request >= _SEEMS_A_REQUEST)

    def _set_apart(self, phrase: Phrase) -> Intent | None:
        if not from_someone_playing(phrase.context) or is_secret(phrase):
            return None
        for text in pieces(phrase):
            piece = self._piece(phrase, text, addressed=False)
            if piece and piece.left_over <= _MOST_LEFT_OVER and stands_apart(piece, text, phrase, self._expected):
                return piece.intent
        return None

    def _request(self, phrase: Phrase, text: str) -> Piece | None:
        """None for what would only be taken as a question."""
        piece = self._piece(phrase, text, True, trace := Trace())
        return piece if trace.chosen or trace.is_exact else None

    def _piece(self, phrase: Phrase, text: str, addressed: bool, trace: Trace | None = None) -> Piece | None:
        trace = trace or Trace()
        trace.is_a_piece = True
        try:
            intent = self._read(text, scan(text), phrase.words, addressed, "", phrase.context, None, trace)
        except Doubt:
            return None
        left = len(left_over(trace.chosen, trace.phrase)) if trace.chosen and trace.phrase else 0
        return None if intent is None else Piece(intent, trace.chosen, left)

    def otherwise(self, phrase: Phrase, options: Sequence[str] = (), seems_a_request: bool = False) -> Intent | None:
        if phrase.command and (phrase.command != "roll" or not phrase.text):
            return Usage(self.commands[phrase.command].variant_of or phrase.command, phrase.text)
        return next(filter(None, (read(phrase, options, seems_a_request) for read in self._otherwise)), None)

    def _candidates(self, frames: list[Frame], phrase: Phrase) -> list[Candidate]:
        rolls = sorted((frame for frame in frames if frame.step), key=lambda frame: -frame.step)
        found = list(in_series(rolls, phrase)) if rolls else []
        for frame in frames:
            if not frame.step:
                unfit = (
                    ["does not fit"]
                    if frame.fits and frame.fits is not addressed_only and not frame.fits(phrase.context)
                    else []
                )
                own = [replace(each, traits=[*each.traits, *unfit]) for each in tried(frame, phrase)]
                found = [*_not_superseded(found, frame, own), *own]
        found = [each for each in found if not is_about_another(each, phrase)]
        if phrase.has("hushed"):
            found = [each for each in found if each.label != "look.level"]  # It would be shown to all.
        return [replace(each, intent=in_secret(each.intent, phrase)) for each in found[:_MOST_CANDIDATES]]


def _without_names(tokens: list[Token], context: Context) -> list[Token]:
    """A button's "/damage Belle" is not Italian."""
    names = set(" ".join(context.characters).split())
    return [token for token in tokens if token.word not in names]


def _not_superseded(found: list[Candidate], frame: Frame, own: list[Candidate]) -> list[Candidate]:
    taken = {chunk.at for candidate in own for chunk in candidate.used} if frame.supersedes else ()
    return [
        each
        for each in found
        if not (each.label.startswith(frame.supersedes) and each.used[0].at in taken and "several" not in each.traits)
    ]


def _is_likelier_a_story(ranked: Sequence[tuple[Candidate, float]], phrase: Phrase) -> bool:
    """The GM's "l'orco getta la spada. Si arrende, fine dello scontro" rolls nothing."""
    (best, _), *others = ranked
    ends = any(each.label == "turns.end" and chance >= _NEAR for each, chance in others)
    return ends and best.label.startswith("roll.") and not phrase.addressed


def _own_name(phrase: Phrase) -> str:
    sheet = phrase.context.sheet_of() if phrase.holds("CHARACTER") else None
    return sheet.name if sheet else ""


def _certainty_needed(candidate: Candidate, phrase: Phrase) -> float:
    """Talk is far commoner at a table than in the labelled lines, and most of it holds no figure, name or roll."""
    kinds = {chunk.type for chunk in candidate.used}
    has_a_figure = not kinds.isdisjoint(("NUMBER", "MODIFIER", "MEASURE", "DICE"))
    if candidate.label.startswith("roll") and "SKILL" in kinds and (has_a_figure or any(map(is_firm, candidate.used))):
        return _SURE_OF_A_NAMED_ROLL
    if candidate.label.startswith("fight.") and not phrase.addressed and phrase.is_quoted(candidate.used[0]):
        return math.inf  # What a character says is no move.
    if "is plain" in candidate.traits:
        return _SURE_WHEN_PLAIN
    names_someone = candidate.subject is not None and candidate.subject.standing in ("player", "npc")
    if phrase.addressed or has_a_figure or names_someone:
        return _SURE
    if "is due" in candidate.traits or "is set apart" in candidate.traits:
        return _SURE if len(left_over(candidate, phrase)) <= 2 * _MOST_LEFT_OVER else _SURE_WHEN_DUE
    if candidate.label.startswith("roll") and {"ROLL", "SKILL"} <= kinds and "no level on sheet" in candidate.traits:
        return _SURE_WHEN_DUE
    anchor = candidate.used[0]
    if len(left_over(candidate, phrase)) > _MOST_LEFT_IN_ALL or (anchor.type == "WORD" and phrase.is_mended(anchor)):
        return _SURE_IN_A_SPEECH
    return _SURE_AMID_TALK if len(left_over(candidate, phrase.sentence_of(anchor))) > _MOST_LEFT_OVER else _SURE


def _is_an_order_to_roll(phrase: Phrase) -> bool:
    """ "tiro Ukulele": the verb or the dice open a short message that asks nothing, so it is no rules question."""
    chunks = phrase.chunks[2:] if [each.word for each in phrase.chunks[1:2]] == ["#"] else phrase.chunks
    return (
        bool(chunks)
        and (is_firm(chunks[0]) or chunks[0].type == "DICE")
        and len(chunks) <= _LONGEST_ORDER
        and not phrase.asks
        and not phrase.has("explaining")
    )


def ranking(candidates: Sequence[tuple[Candidate, Features]], own_name: str = "") -> list[tuple[Candidate, float]]:
    """The likeliest first. Readings that come to the same thing pool their chances."""
    scores = [score(features) for _, features in candidates]
    top = max([*scores, 0.0])
    weights = [math.exp(each - top) for each in scores]
    whole = sum(weights) + math.exp(-top)
    pooled: dict[str, tuple[Candidate, float]] = {}
    for (candidate, _), weight in sorted(zip(candidates, weights, strict=True), key=lambda pair: -pair[1]):
        key = _outcome(candidate.intent).replace(repr(own_name), "''") if len(candidates) > 1 else ""
        first, chance = pooled.get(key, (candidate, 0.0))
        pooled[key] = (first, chance + weight / whole)
    return sorted(pooled.values(), key=lambda pair: -pair[1])


def _outcome(intent: Intent) -> str:
    """A roll that brings its own numbers comes to the same, whoever it is credited to."""
    if isinstance(intent, OneRoll) and check_of(intent).key:
        intent = changed(intent, name="", notes=())
    if isinstance(intent, D20Check) and intent.modifiers and not intent.key:
        return repr(intent.made_by(""))
    return repr(intent.made_by("") if isinstance(intent, CheckRoll) and intent.check.level is not None else intent)
