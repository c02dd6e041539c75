"""Help, hints and owning up, as a player reads them."""

import re
from typing import get_args, get_type_hints

import pytest

from assistant import catalog
from assistant.features.handbook.values import NearTopic, NotUnderstood
from assistant.features.help.values import DoubtRaised, Help, HelpShown, LimitPassed
from assistant.model.intent import OverLimit, Unclear
from assistant.replies.writer import languages
from tests.support.table import Table


def choices(intent, field):
    return get_args(get_type_hints(intent)[field])


def worded(result, lang):
    explanation = catalog.writer(lang).explain(result, "Ada")
    return "".join(span.text for span in explanation.text), explanation.buttons


@pytest.mark.parametrize("lang", languages())
class TestEachLanguage:
    def test_every_help_page_fits_a_phone_and_leads_to_the_others(self, lang):
        ada = Table().player("Ada")
        pages = set(choices(Help, "page"))
        for page in pages:
            text, buttons = worded(HelpShown(Help(page)), lang)
            assert len(text) < 600
            assert {ada(button.text).facts.get("page") for button in buttons} - {None} == pages - {page, "start"}

    def test_the_first_page_leads_a_new_table_to_a_sheet_a_roll_and_a_fight(self, lang):
        ada = Table().player("Ada", lang=lang)
        [page] = ada("/aiuto" if lang == "it" else "/help").replies
        assert [ada(button.text).intent for button in page.buttons[:2]] == ["gm", "first_sheet"]
        ada("/annulla")
        phrases = [span.text for span in page.spans if span.style == "code" and not span.text.startswith("/")]
        assert [ada.aside(phrase).intent for phrase in phrases] == [
            *("gm", "sheet", "success_roll", "success_roll", "dice", "d20_check", "sheet", "turn_order", "sheet")
        ]

    def test_each_doubt_has_its_own_question(self, lang):
        problems = choices(Unclear, "problem")
        questions = {worded(DoubtRaised(Unclear(problem, "x")), lang)[0] for problem in problems}
        assert len(questions) == len(problems)
        assert all("?" in question for question in questions)

    def test_each_limit_has_its_own_refusal(self, lang):
        limits = choices(OverLimit, "limit")
        assert len({worded(LimitPassed(OverLimit(limit)), lang)[0] for limit in limits}) == len(limits)

    def test_the_menu_holds_commands_that_telegram_takes_and_we_answer(self, lang):
        table = Table()
        for command, description in table.assistant.menu(lang):
            assert re.fullmatch("[a-z]{1,32}", command) and description
            assert table.player("Ada").aside(f"/{command}").intent not in ("none", "unknown")


@pytest.mark.parametrize(
    ("text", "intent", "reply"),
    [
        ("/riposo tanto", "clarify", "Non ho capito «tanto».\nSi scrive così: /riposo 20 minuti"),
        ("/histroy", "clarify", "Did you mean /history?"),
        ("/meteo", "unknown", "Non conosco il comando «/meteo». Con /aiuto vedi cosa so fare."),
        ("tiro " * 1000, "refused", "Il messaggio è troppo lungo: leggo fino a 4096 caratteri."),
    ],
    ids=["arguments", "misspelt", "unknown", "too long"],
)
def test_a_hint_says_what_to_do(text, intent, reply):
    said = Table().player("Ada")(text)
    assert (said.intent, said.text) == (intent, reply)


def test_what_is_not_understood_gets_near_topics_and_the_closest_example():
    topic = NearTopic("Saltare", {"it": "Saltare", "en": "Jumping"})
    text, buttons = worded(NotUnderstood("jump", (topic,)), "en")
    assert text.splitlines()[1:] == [
        "The nearest topics in /rule: Jumping.",
        "Something that works: can I jump 3 m with Move 6?",
    ]
    assert [(button.label, button.text) for button in buttons] == [("Jumping", "/rule Saltare"), ("Help", "/help")]
