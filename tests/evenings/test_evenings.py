"""Plays the transcripts in transcripts/.

    Ada: words [3 4 4]        said in the group, with the dice to roll; "@bot" addresses the assistant
    Ada in private: words     "+file" attaches the last sheets that were exported
        line                  part of what the group reads next
        to Ada: line          part of what Ada reads in private
    -- restart, -- wait 3 hours

Whoever has no line under a message must receive nothing.
"""

import re
from pathlib import Path

import pytest

EVENINGS = sorted((Path(__file__).parent / "transcripts").glob("*.txt"))
MESSAGE = re.compile(r"(\w+)( in private)?: (@bot )?(.*?)( \+file)?(?: \[([\d ]+)\])?")
HEARD = re.compile(r" +(?:to (\w+): )?(.*)")


def exchanges(transcript):
    lines = "\n".join(line for line in transcript.splitlines() if line and not line.startswith("#"))
    return [block.splitlines() for block in re.split(r"\n(?=\S)", lines)]


def check(said, expected):
    unread = {}
    for reply in said.replies:
        unread[reply.to.id] = unread.get(reply.to.id, "") + reply.text + "\n"
    heard = [((match[1] or "group").lower(), match[2]) for match in map(HEARD.fullmatch, expected)]
    assert unread.keys() == {listener for listener, _ in heard}, (said.incoming.text, unread)
    for listener, line in heard:
        assert line in unread[listener], said.incoming.text
        unread[listener] = unread[listener].split(line, 1)[1]


@pytest.mark.parametrize("evening", EVENINGS, ids=lambda path: path.stem)
def test_a_whole_evening(table, evening):
    exported = None
    for line, *expected in exchanges(evening.read_text("utf-8")):
        if line == "-- restart":
            table.restart()
        elif line.startswith("-- wait"):
            table.wait(hours=int(line.split()[2]))
        else:
            name, private, mention, text, attaches, faces = MESSAGE.fullmatch(line).groups()
            player = table.player(name, lang=evening.stem)
            say = player.in_private if private else player if mention else player.aside
            said = say(text, dice=faces and map(int, faces.split()), file=attaches and exported)
            check(said, expected)
            assert {reply.lang for reply in said.replies} <= {evening.stem}, line
            files = [file for reply in said.replies for file in reply.files if file.name.endswith(".json")]
            exported = files[0] if files else exported
