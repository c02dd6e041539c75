"""Whispers between the GM and one player."""

import pytest

from assistant.limits import WHISPER_CHARACTERS
from tests.support.looking import link

SECRET = "la chiave è falsa, vero? <b>{name}</b> *3d6*"


def addresses(said):
    return sorted(f"{reply.to.kind}:{reply.to.id}" for reply in said.replies)


@pytest.mark.parametrize(
    "opening",
    [
        "/sussurra Mirtilla",
        "/whisper ada:",
        "sussurra a Mirtilla che",
        "dì a Mirtilla in privato che",
        "scrivi ad Ada:",
        "tell Mirtilla privately that",
    ],
)
def test_the_gms_words_reach_that_player_alone_as_written(gm, ada, bea, opening):
    said = gm.in_private(f"{opening} {SECRET}")
    assert (said.intent, addresses(said)) == ("whisper", ["chat:gina", "user:ada"])
    assert said.to("user:ada").splitlines()[1] == SECRET


@pytest.mark.parametrize(
    "opening",
    ["/sussurra", "/sussurra al master", "/sussurra Gina:", "dì al GM che", "rispondi a Gina:"],
)
def test_a_players_words_reach_the_gm(gm, ada, opening):
    said = ada.in_private(f"{opening} rubo la borsa")
    assert said.to("user:gina").splitlines()[:2] == ["🤫 Ada sussurra, al tavolo Group (Test):", "rubo la borsa"]


def test_a_whisper_crosses_networks_and_is_not_copied_to_linked_chats(table, gm):
    far = table.player("Fara", chat="room", network="matrix")
    link(gm, far)
    table.deliver("matrix")
    said = gm("/sussurra Fara attenta al duca")
    assert [reply.to.id for reply in (*said.replies, *table.deliver("matrix"))] == ["group", "fara"]
    assert "privato" in said.text


def test_a_lent_characters_whisper_goes_to_whoever_plays_it(gm, ada, bea):
    ada("/presta Mirtilla a Bea")
    assert addresses(gm.in_private("/sussurra Mirtilla psst")) == ["chat:gina", "user:bea"]


def test_what_cannot_be_passed_on_is_refused(gm, ada, bea):
    refused = [
        ada.in_private("/sussurra Grog psst"),
        gm.in_private("/sussurra Zork psst"),
        gm.in_private("/sussurra Mirtilla " + "x" * (WHISPER_CHARACTERS + 1)),
    ]
    assert [said.facts["cause"] for said in refused] == ["whisper_between_players", "whisper_to_whom", "long_whisper"]
    assert [len(said.replies) for said in refused] == [1, 1, 1]


@pytest.mark.parametrize("opening", ["solo per Mirtilla:", "psst, senza che gli altri sentano, ad Ada:"])
def test_any_words_for_privacy_before_a_colon_make_a_whisper(gm, ada, opening):
    assert "il duca mente" in gm(f"{opening} il duca mente").to("user:ada")


def test_in_private_telling_needs_no_that(gm, ada):
    assert "I pocket the ward" in ada.in_private("tell the GM I pocket the ward").to("user:gina")


def test_a_whisper_in_the_story_is_talk(gm, ada):
    assert ada.aside("sussurro a Gina che ho paura").intent == "none"


def test_whispered_dice_are_a_secret_roll(gm):
    said = gm("whisper 3d6", dice=[2, 2, 2])
    assert ("= 6" in said.to("user:gina"), "6" in said.text) == (True, False)


def test_a_question_to_pass_on_arrives_whole(gm, ada):
    said = ada.in_private("chiedi al GM se la chiave sembra nuova")
    assert any("chiedi al GM se la chiave sembra nuova" in reply.text for reply in said.replies)
