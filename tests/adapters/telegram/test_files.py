"""Documents in; documents and charts out."""

import pytest

from assistant import MAX_FILE_BYTES
from tests.adapters.telegram.checks import assert_silent


@pytest.fixture
def exported(api, bruno):
    """The bot's message with Mirtilla's sheet as a file."""
    chat = api.private(bruno)
    chat.ask(bruno, "scheda Mirtilla: FO 11, DE 13, Scassinare 14")
    chat.say(bruno, "/esporta schede")
    return file_sent(api, chat, ".json")


def file_sent(api, chat, suffix):
    return api.wait_for(lambda: [sent for sent in chat.sent if sent.file and sent.file[0].endswith(suffix)], suffix)[0]


def asked_for(api, message):
    return [call for call in api.calls_of("getFile") if call.fields["file_id"] == message["document"]["file_id"]]


def test_an_exported_sheet_imports_from_a_captioned_document(group, ada, exported):
    assert exported.method == "sendDocument"
    assert "Mirtilla" in group.ask(ada, "/importa@RegistaTestBot", document=exported.file).text
    assert "Scassinare 14" in group.ask(ada, "tiro Scassinare").text


def test_a_document_imports_when_the_command_replies_to_it(api, group, ada, exported):
    document = group.say(ada, "", document=exported.file)
    assert "Mirtilla" in group.ask(ada, "/importa", reply_to=document).text
    assert len(asked_for(api, document)) == 1


def test_a_document_sent_in_private_needs_no_command(api, ada, exported):
    assert "Mirtilla" in api.private(ada).ask(ada, "", document=exported.file).text


def test_documents_for_others_are_not_downloaded(api, group, ada):
    shared = [group.say(ada, text, document=("mappa.pdf", b"%PDF")) for text in ("", "la mappa", "/importa@DadiBot")]
    assert_silent(group, ada)
    assert not any(asked_for(api, message) for message in shared)


def test_an_oversize_file_gets_its_cause_without_being_downloaded(api, group, ada):
    message = group.say(ada, "/importa", document=("enorme.gcs", bytes(MAX_FILE_BYTES + 1)))
    assert "5 MB" in group.next().text.replace("\xa0", " ")
    assert not asked_for(api, message)


def test_a_download_is_retried(api, group, ada, exported):
    fault = api.fail("download", 502)
    assert "Mirtilla" in group.ask(ada, "/importa", document=exported.file).text
    assert fault.hits


def test_a_download_that_keeps_failing_is_reported_and_blocks_nothing(api, group, ada, exported):
    api.fail("download", "drop", times=99)
    assert "scaricare" in group.ask(ada, "/importa", document=exported.file).text
    assert_silent(group, ada)


def test_the_chart_is_a_photo_and_retrying_it_does_not_repeat_the_text(api, group, ada):
    group.ask(ada, "tiro 30x 3d6")
    fault = api.fail("sendPhoto", 502, chat=group)
    group.say(ada, "/statistiche")
    file_sent(api, group, ".png")
    assert fault.hits
    assert [sent.method for sent in group.sent[1:]] == ["sendMessage", "sendPhoto"]


@pytest.mark.parametrize(("status", "cause"), [(400, "not enough rights to send photos"), (413, "Entity Too Large")])
def test_when_a_picture_is_refused_the_text_still_arrives(api, group, ada, status, cause):
    group.ask(ada, "tiro 30x 3d6")
    fault = api.fail("sendPhoto", status, chat=group, description=cause)
    assert "Ada" in group.ask(ada, "/statistiche").text
    assert_silent(group, ada)
    assert len(fault.hits) == 1
