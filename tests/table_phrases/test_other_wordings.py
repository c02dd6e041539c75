import pytest

from assistant.model import campaign_intents as campaign
from assistant.model import character_intents as characters
from tests.table_phrases.reading import cases, meaning

SAID_TO_THE_ASSISTANT = cases(
    (characters.SaveRoll("chop", "2d+1"), "save chop as 2d+1 | save 2d+1 as chop | salva chop come 2d+1"),
    (characters.SaveRoll("sneak", "Stealth 12 -2"), "save sneak as Stealth 12 -2 | save Stealth 12 -2 as sneak please"),
    (characters.SwitchSheet("Mirtilla"), "torno a giocare Mirtilla | I go back to playing Mirtilla"),
    (
        campaign.SetOption("naturals"),
        "attiva la regola del 20 naturale | usiamo la regola dei 20 naturali | turn on the natural 20 rule",
    ),
    (campaign.Why(), "why did that happen? | come mai è successo?"),
    (campaign.Link(), "colleghiamo questa chat a quella su Matrix | let's link this chat to the one on Matrix"),
    (campaign.History(), "show the last few rolls | mostra gli ultimi tiri"),
    (characters.BadSheet("no_file"), "ecco la mia scheda | here's my sheet"),
    (campaign.Consent(True), "you're on | ci sto"),
    (None, "what is Stealth? | qual è la regola del 20 naturale? | regola del 20 naturale"),
)


@pytest.mark.parametrize(("text", "intent"), SAID_TO_THE_ASSISTANT)
def test_said_to_the_assistant(text, intent):
    assert meaning(text, addressed=True) == intent


@pytest.mark.parametrize(
    "text", ["recupero tutto", "tutti perdono la pazienza", "quanto ho in tasca?", "annulla la cena"]
)
def test_a_players_talk(text):
    assert meaning(text, is_gm=False) is None
