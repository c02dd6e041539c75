"""Help by example, one phone screen a page."""

from assistant.model.conversation_results import HelpShown
from assistant.model.messages import Button
from assistant.replies.explanation import Explanation, explain
from assistant.replies.voice import Voice, joined, later

_PAGES = {
    "start": (
        later("🎲 *Aiuto Regista* rolls the dice, explains them and remembers the table. Write as you would speak:"),
        later("`roll Lockpicking 9 in the dark -5`"),
        later("`2d6+3` or `d20+5 vs DC 15`"),
        later("`quick contest DX 12 vs DX 14`"),
        later("`sheet Mirtilla: ST 11, DX 13, Stealth 12`"),
        later("`who wins if we both fail?`"),
        later(
            "In a group I stay quiet while you talk: for a question, mention me or reply to me. Commands start "
            "with / or !."
        ),
        later("More: `/help rolls`, `/help feats`, `/help sheets`, `/help gm`, `/help table`"),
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
        later("Send a GCS file with `/import`."),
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
    ),
}
_BUTTONS = {
    "rolls": (later("Rolls"), later("/help rolls")),
    "feats": (later("Feats"), later("/help feats")),
    "characters": (later("Sheets"), later("/help sheets")),
    "gm": (later("GM"), later("/help gm")),
    "links": (later("Table"), later("/help table")),
}


@explain.register
def _help(result: HelpShown, voice: Voice, speaker: str) -> Explanation:
    page = result.asked.page
    buttons = (Button(voice.word(label), voice.word(text)) for name, (label, text) in _BUTTONS.items() if name != page)
    return Explanation(joined(map(voice.say, _PAGES[page])), tuple(buttons))
