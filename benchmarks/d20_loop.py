"""The peer: PyPI's `d20` in a JSON Lines loop like ours. It runs in an environment of its own."""

import json
import sys

import d20

for line in sys.stdin:
    message = json.loads(line)
    roll = d20.roll(message["text"])
    reply = {"to": f"chat:{message['chat']}", "text": str(roll)}
    print(json.dumps({"intent": "dice", "facts": {"total": roll.total}, "replies": [reply]}), flush=True)
