"""Help by example, one phone screen a page, and questions about what was not understood."""

from assistant.features.help.commands import help_button
from assistant.features.help.values import CourtesyReturned, DoubtRaised, HelpShown, LimitPassed, NextSteps
from assistant.limits import MESSAGE_CHARACTERS, MODIFIERS, ROLLS_PER_MESSAGE, TERMS
from assistant.model.messages import Button
from assistant.model.names import displayable
from assistant.model.text import Span
from assistant.replies.explanation import Explanation, pressable
from assistant.replies.notices import first_steps
from assistant.replies.questions import offers
from assistant.replies.writer import Wording, Writer, joined, later
from assistant.rules import limits

_PAGES = {
    "start": (
        later("🎲 *Aiuto Regista* rolls the dice and keeps the table's books. Write as you would speak."),
        later("1. Whoever runs the game: `I am the GM`"),
        later("2. Each player: `/create`, or `sheet Mirtilla: ST 11, DX 13, IQ 12, HT 10, Stealth 12`"),
        later("3. A roll: `roll Stealth -2`. With no sheet: `roll Lockpicking 9`, `2d6+3`, `d20+5 vs DC 15`"),
        later("4. A fight: the GM writes `npc Orc: ST 12, DX 11, HT 11, Axe 12 1d+3 cutting`, then `turn order`."),
        later("A d20 sheet: `sheet Brand: HP 22, AC 15, Stealth +4, Sword +5 1d8+3`"),
        later("In a group, mention me for a question. More: `/help rolls`, `/help sheets`, `/help fights`"),
    ),
    "rolls": (
        later("*Rolls*"),
        later("`roll Stealth 12, -2 gravel, +1 cloak`"),
        later("`roll Broadsword 14, if I hit 2d+1`"),
        later("`retry Lockpicking 9 up to 5 times`"),
        later("`arm wrestling ST 13 vs ST 11`"),
        later("`d20+5 with advantage vs DC 15`"),
        later("Notation: `4d6k3`, `3d6!`, `6#3d6`, `d%`, `4dF`"),
        later("Odds: `what are my odds with 12 at -3?`"),
        later("After a roll: `why?`, `oops, it was at -2`, `/again`"),
    ),
    "feats": (
        later("*Physical feats*"),
        later("`I climb a 10 m stone wall with Climbing 12`"),
        later("`I sprint for 45 seconds, Move 7, HT 11`"),
        later("`how many km a day in a swamp with Move 5?`"),
        later("`I swim for 20 minutes, Swimming 10, HT 11`"),
        later("`can I jump 3 m with Move 6?`"),
        later("`how far can I throw 5 kg with ST 10?`"),
        later("`how much can I lift with ST 12?`"),
        later("With a sheet, leave out the numbers that it holds."),
    ),
    "characters": (
        later("*Sheets*"),
        later("`sheet Mirtilla: ST 11, DX 13, IQ 12, HT 10, Lockpicking 14`"),
        later("From then on, `roll Lockpicking` is enough."),
        later("Change it: `set Lockpicking to 15`"),
        later("In play: `I lose 2 FP`, `I rest 20 minutes`, `I carry 30 kg`"),
        later("`save slash: 2d+1`, then `roll slash`"),
        later("A d20 sheet holds bonuses: `sheet Brand: Reflex +3, HP 22`"),
        later("Paste a stat block after `/sheet`, or send a GCS file with `/import`. With neither, `/create`."),
        later("`/sheet` shows yours, `/sheets` all of them, `/undo` takes back the last change."),
    ),
    "gm": (
        later("*For the GM*"),
        later("Take the role: `I am the GM`"),
        later("`npc Orc: ST 14, DX 11, Broadsword 13`"),
        later("`condition dark -5`, then `turn on dark` for the whole scene"),
        later("`Mirtilla, roll Perception -2`"),
        later("`everyone rolls Perception -2`"),
        later("`secret roll Perception for Mirtilla`, and later `/reveal`"),
        later("`turn order`, then `next`"),
        later("`new rule Luck: one reroll each session`"),
        later("In our private chat, `/table` picks the table to act on."),
    ),
    "links": (
        later("*The table*"),
        later("`/history` lists recent rolls, `/stats` shows everyone's luck."),
        later("`/rule` lists the rules that I can explain."),
        later("`/options` and `/language` change the settings."),
        later("`/link` makes one table of two chats, on Telegram or Matrix; `/unlink` leaves it."),
        later("`/join` tells me that two accounts are both you."),
        later("`/export` gives you rolls and sheets as files."),
        later("`/forgetme` erases your data."),
        later(
            "Aiuto Regista is a free, unofficial game aid, not for resale. It is not endorsed by Steve Jackson Games, "
            "who own the GURPS trademark and the copyright in its rules, and is offered under their Online Policy."
        ),
    ),
}
_BUTTONS = {
    "rolls": (later("Rolls"), later("/help rolls")),
    "feats": (later("Feats"), later("/help feats")),
    "characters": (later("Sheets"), later("/help sheets")),
    "fights": (later("Fights"), later("/help fights")),
    "campaign": (later("Campaign"), later("/help campaign")),
    "gm": (later("GM"), later("/help gm")),
    "links": (later("Table"), later("/help table")),
}
_QUESTIONS = {
    "loose_number": later("What is “{part}” for? Give a modifier its sign, as in `roll Stealth 12 -2`."),
    "modifier_value": later("How much is “{part}” worth? Add the number, as in `roll Stealth 12 -2`."),
    "modifier_sign": later("Is “{part}” a bonus or a penalty? Say it again with + or -."),
    "fraction": later("I need a whole number in place of “{part}”. Which one?"),
    "notation": later("I cannot read “{part}” as dice. Did you mean something like `2d6+3`?"),
    "added_dice": later("How many dice does “{part}” add?"),
    "recipient": later("To whom does “{part}” go?"),
    "dice_words": later("How should “{part}” change the dice? Put it in notation, as in `4d6k3` or `2d6r1`."),
    "contest_kind": later(
        "Which contest? One roll each: `quick contest 12 vs 14`. Until one side gives way: `regular contest 12 vs 14`."
    ),
    "contest_sides": later("Who is against whom? Give each side its number, as in `quick contest DX 12 -1 vs DX 14`."),
    "unapplied": later("What is “{part}” worth on this roll? Answer with the modifier."),
    "injury": later("Only a d20 sheet has temporary hit points. What is the change? Say it as `/hp -4`."),
    "shares": later("Who gets how much? Give each name its number, as in `Orc takes 5 damage, Wolf and Troll 2`."),
    "other_system": later(
        "“{part}” is for a d20. Which roll is it? Give a GURPS modifier, or name the die: `d20+3 vs DC 15`."
    ),
    "which_request": later("I am not sure what you meant. Is it one of these?"),
    "what_to_roll": later("What shall I roll? For example `roll Stealth 12` or `2d6+3`."),
}
_LIMITS = {
    "message_length": (later("That message is too long: I read up to {limit} characters."), MESSAGE_CHARACTERS),
    "number": (later("That number is too large: I go up to {limit}."), limits.LARGEST_NUMBER),
    "brackets": (later("Too many brackets: I follow up to {limit} levels."), limits.BRACKET_DEPTH),
    "terms": (later("Too many numbers: a roll of dice takes up to {limit}."), TERMS),
    "rolls": (later("Too many rolls: I make up to {limit} for one message."), ROLLS_PER_MESSAGE),
    "modifiers": (later("Too many modifiers: a roll takes up to {limit}."), MODIFIERS),
    "control_characters": (later("That message holds invisible control characters. Type it again without them."), 0),
}


def _help(result: HelpShown, writer: Writer, speaker: str) -> Explanation:
    page = result.asked.page
    buttons = (
        Button(writer.term(label), writer.term(text)) for name, (label, text) in _BUTTONS.items() if name != page
    )
    claim, create = first_steps(writer)
    steps = {"start": (claim, create), "characters": (create,)}.get(page, ())
    return Explanation(joined(writer.help_lines(page)), (*steps, *buttons))


def _next_steps(result: NextSteps, writer: Writer, speaker: str) -> Explanation:
    lines = [
        writer.say("Fine. I know GURPS and d20 games such as D&D, and tell which from each sheet."),
        writer.say("Each player writes `/create`, or pastes a sheet after `/sheet`. For the foes, `/help fights`."),
    ]
    claim, create = first_steps(writer)
    return Explanation(joined(lines), (*(() if result.has_gm else (claim,)), create, help_button(writer)))


def _doubt(result: DoubtRaised, writer: Writer, speaker: str) -> Explanation:
    question, part = _QUESTIONS[result.doubt.problem], displayable(result.doubt.part)
    if not part and "{part}" in question:
        question = _QUESTIONS["what_to_roll"]
    answers = (Button(writer.term("Leave it out") if each == "0" else each, each) for each in result.doubt.answers)
    buttons = pressable((*answers, *offers(result.doubt.options, writer)))
    return Explanation([Span("🤔 "), *writer.say(question, part=part)], buttons)


def _limit(result: LimitPassed, writer: Writer, speaker: str) -> Explanation:
    sentence, limit = _LIMITS[result.passed.limit]
    return Explanation(writer.say(sentence, limit=limit))


def _courtesy(result: CourtesyReturned, writer: Writer, speaker: str) -> Explanation:
    if result.received.kind == "thanks":
        return Explanation(writer.say("You're welcome. Good luck with the dice!"))
    text = writer.say("Hello! Try `roll Lockpicking 9 in the dark -5`, or ask me about a rule.")
    return Explanation(text, (help_button(writer),))


WORDING = Wording(
    help=_PAGES,
    replies={
        HelpShown: _help,
        NextSteps: _next_steps,
        DoubtRaised: _doubt,
        LimitPassed: _limit,
        CourtesyReturned: _courtesy,
    },
)
