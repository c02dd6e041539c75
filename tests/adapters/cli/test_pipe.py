import base64
import io
import json
import os
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.cli.pipe import Line, run_pipe
from assistant import MAX_FILE_BYTES, MAX_LINE_BYTES, Assistant
from tests.support.serve import PATIENCE_SECONDS, REGISTA, clean_environment

ROLL = {"text": "tiro Scassinare 9 al buio -5", "chat": "c1", "user": "u1", "name": "Ada", "dice": [2, 5, 5]}
MALFORMED = [
    b"",
    b"   \r",
    b"tiro 3d6",
    b'{"text": "3d6"',
    b'{"text": "3d6"} {"text": "3d6"}',
    b"[]",
    b"null",
    b"{}",
    b'{"text": 12}',
    b'{"text": null}',
    b'{"text": "\xff\xfe"}',
    b'{"text": "\\ud83d"}',
    b"\x00\x01\x02",
    b'{"text": "3d6", "dice": "2,5,5"}',
    b'{"text": "3d6", "dice": [2.5]}',
    b'{"text": "3d6", "dice": [true]}',
    b'{"text": "3d6", "addressed": "no"}',
    b'{"text": "3d6", "chat": ["c1"]}',
    b'{"text": "3d6", "id": ' + b"9" * 5000 + b"}",
    b'{"text": "3d6", "extra": ' + b"[" * 100_000 + b"]" * 100_000 + b"}",
    b'{"text": "/importa", "file": "missing.gcs"}',
    b'{"text": "/importa", "file": "."}',
    b'{"text": "/importa", "file": "nul\\u0000"}',
    b'{"text": "/importa", "file": "' + b"x" * 5000 + b'"}',
    b'{"text": "' + b"x" * (2 * MAX_LINE_BYTES) + b'"}',
]


def pipe(home, *lines, options=(), ending=b"\n"):
    sent = b"\n".join(line if isinstance(line, bytes) else json.dumps(line).encode() for line in lines) + ending
    environment = clean_environment(home) | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    run = subprocess.run([REGISTA, "pipe", *options], input=sent, cwd=home, env=environment, capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")
    answers = [json.loads(line) for line in run.stdout.splitlines()]
    assert len(answers) == len(lines)
    return answers


def test_a_roll_has_its_facts_and_its_reply(tmp_path):
    [answer] = pipe(tmp_path, ROLL)
    facts = {"base": 9, "effective": 4, "total": 12, "outcome": "failure", "margin": 8}
    assert (answer["intent"], answer["lang"]) == ("success_roll", "it")
    assert answer["facts"].items() >= facts.items()
    [reply] = answer["replies"]
    assert reply["id"]
    assert reply["to"] == "chat:c1"
    assert reply["text"].startswith("🎲 Ada · Scassinare 9")
    assert not list(tmp_path.iterdir())


def test_each_answer_arrives_before_the_next_line_is_sent(tmp_path):
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([REGISTA, "pipe"], env=clean_environment(tmp_path), **streams) as process:
        for bonus in range(3):
            os.write(process.stdin.fileno(), b'{"text": "d6+%d", "dice": [4]}\n' % bonus)
            assert json.loads(process.stdout.readline())["facts"]["total"] == 4 + bonus
        process.stdin.close()
        assert process.wait(PATIENCE_SECONDS) == 0


def test_every_malformed_line_gets_one_error_and_the_pipe_goes_on(tmp_path):
    *errors, last = pipe(tmp_path, *MALFORMED, ROLL)
    assert [list(error) for error in errors] == [["error"]] * len(MALFORMED)
    assert last["facts"]["total"] == 12


def test_an_error_names_the_field_at_fault(tmp_path):
    wrong_type, no_file = pipe(tmp_path, {"text": "3d6", "admin": "yes"}, {"text": "/importa", "file": "nessuno.gcs"})
    assert "admin" in wrong_type["error"]
    assert "nessuno.gcs" in no_file["error"]


def test_lines_as_other_programs_write_them(tmp_path):
    plain = json.dumps(ROLL).encode()
    nulls = dict.fromkeys(Line.__struct_fields__) | ROLL
    answers = pipe(tmp_path, b"\xef\xbb\xbf" + plain, plain + b"\r", nulls, ROLL | {"own": {"x": 1}}, plain, ending=b"")
    assert [answer["facts"]["total"] for answer in answers] == [12] * 5


def test_a_repeated_id_gets_the_first_answer_even_after_a_restart(tmp_path):
    message = {"text": "10d1000", "chat": -100, "user": 7, "id": 0}
    first, repeat, elsewhere = pipe(
        tmp_path, message, message | {"id": "0", "chat": "-100"}, message | {"chat": 1}, options=["--data", "a/b"]
    )
    [restarted] = pipe(tmp_path, message, options=["--data", "a/b"])
    assert first["replies"][0]["to"] == "chat:-100"
    assert repeat == restarted == first | {"duplicate": True}
    assert "duplicate" not in first
    assert "duplicate" not in elsewhere


def test_chatter_gets_a_line_with_no_replies(tmp_path):
    [answer] = pipe(tmp_path, {"text": "ieri ho tirato 3d6", "addressed": False})
    assert (answer["intent"], answer["replies"]) == ("none", [])


def test_a_text_past_the_limit_is_refused_in_words(tmp_path):
    [answer] = pipe(tmp_path, {"text": "tiro " * 200_000})
    assert answer["intent"] == "refused"


def test_a_face_that_no_die_has_is_refused(tmp_path):
    answers = pipe(tmp_path, *({"text": "d20+6", "dice": [face]} for face in (0, 21, 10**40, -(10**40))))
    assert [answer["intent"] for answer in answers] == ["refused"] * 4


def test_reply_to_names_an_earlier_reply(tmp_path):
    options = ["--data", "data"]
    first, _ = pipe(tmp_path, ROLL, ROLL | {"text": "tiro Nuotare 14"}, options=options)
    why = {"text": "perché?", "chat": "c1", "user": "u1", "reply_to": first["replies"][0]["id"]}
    [answer] = pipe(tmp_path, why, options=options)
    assert "al buio" in answer["replies"][0]["text"]


def test_a_secret_goes_to_the_user(tmp_path):
    _, secret = pipe(tmp_path, ROLL | {"text": "sono il GM"}, ROLL | {"text": "tiro segreto Percezione 13"})
    assert [reply["to"] for reply in secret["replies"] if "= 12" in reply["text"]] == ["user:u1"]


def test_files_go_out_as_base64_and_come_in_by_path(tmp_path):
    _, export = pipe(tmp_path, {"text": "scheda Mirtilla: FO 11, Scassinare 14"}, {"text": "/esporta"})
    files = [file for reply in export["replies"] for file in reply.get("files", ())]
    [sheets] = [file for file in files if file["name"].endswith(".json")]
    (tmp_path / "mia scheda.json").write_bytes(base64.b64decode(sheets["data"]))
    _, roll = pipe(tmp_path, {"text": "/importa", "file": "mia scheda.json"}, {"text": "tiro Scassinare"})
    assert roll["facts"]["base"] == 14


def test_an_oversize_file_is_refused_and_a_named_pipe_is_not_opened(tmp_path):
    with (tmp_path / "huge.gcs").open("wb") as huge:
        huge.truncate(1000 * MAX_FILE_BYTES)
    os.mkfifo(tmp_path / "fifo")
    oversize, fifo = pipe(tmp_path, {"text": "/importa", "file": "huge.gcs"}, {"text": "/importa", "file": "fifo"})
    assert oversize["intent"] == "refused"
    assert "5 MB" in oversize["replies"][0]["text"]
    assert "error" in fifo


def test_an_unusable_data_folder_is_one_line(tmp_path):
    (tmp_path / "file").touch()
    run = subprocess.run([REGISTA, "pipe", "--data", tmp_path / "file"], input="", capture_output=True, text=True)
    assert (run.returncode, len(run.stderr.splitlines())) == (1, 1)


def test_a_fault_in_the_assistant_still_gets_its_line():
    closed, sink = Assistant(), io.BytesIO()
    closed.close()
    run_pipe(closed, io.BytesIO(b'{"text": "3d6"}\n' * 2), sink)
    assert [list(json.loads(line)) for line in sink.getvalue().splitlines()] == [["error"]] * 2


values = st.none() | st.booleans() | st.integers() | st.text() | st.lists(st.integers(), max_size=4)
fields = st.dictionaries(st.sampled_from([name for name in Line.__struct_fields__ if name != "file"]), values)
messages = fields.map(lambda chosen: json.dumps({"text": "3d6"} | chosen).encode())


@pytest.fixture(scope="module")
def assistant():
    return Assistant()


@settings(derandomize=True, deadline=None, max_examples=200)
@given(lines=st.lists(messages | st.binary().map(lambda data: data.replace(b"\n", b"")), max_size=5))
def test_any_lines_get_as_many_answers(assistant, lines):
    sink = io.BytesIO()
    run_pipe(assistant, io.BytesIO(b"".join(line + b"\n" for line in lines)), sink)
    answers = [json.loads(line) for line in sink.getvalue().splitlines()]
    assert len(answers) == len(lines)
    assert all("error" in answer or answer["intent"] != "error" for answer in answers)
