"""A Telegram group and an encrypted Matrix room, linked through one real `regista serve`."""

import re

from tests.adapters.matrix.player import body


def dice_in(text):
    return re.findall(r"\d \+ \d \+ \d = \d+", text)


def command_in(text, name):
    """The command with its code, as the reply offers it for pasting."""
    return re.search(rf"[!/]{name} [A-Za-z0-9-]{{8,}}", text)[0]


class Bridge:
    """Ada speaks Italian in the group, which she administers; Bruno speaks in the room, which he made."""

    def __init__(self, bot, telegram, bruno, *others):
        self.bot, self.telegram, self.bruno = bot, telegram, bruno
        self.ada = telegram.user("Ada")
        self.group = telegram.group("Osteria", admins=[self.ada])
        self.room = bot.room_with(bruno, *others, encrypted=True)
        self.in_group("/start", chat=telegram.private(self.ada))
        self.in_group("/collega")
        self.link_command = command_in(self.group_reads("incollare", telegram.private(self.ada)), "collega")
        self.link_answer = self.in_room(self.link_command)

    def in_group(self, text, user=None, chat=None):
        """Says it and returns the answer's text."""
        chat = chat or self.group
        request = chat.say(user or self.ada, text)
        return self.answers_in_group(request, chat)[0].text

    def in_room(self, text):
        return body(self.bruno.ask(self.room, text))

    def answers_in_group(self, request, chat):
        def answers():
            return [sent for sent in chat.sent if sent.answers == request["message_id"]]

        self.telegram.wait_for(answers, "an answer")
        return answers()

    def group_reads(self, text, chat=None):
        def matching():
            return [sent.text for sent in (chat or self.group).sent if text in sent.text]

        self.telegram.wait_for(matching, repr(text))
        return matching()[0]

    def room_reads(self, text):
        return body(self.bruno.wait_for_text(self.room, text, self.bot.user_id))

    def all_in_group(self):
        return [sent.text for sent in self.group.sent]

    def all_in_room(self):
        return [body(event) for event in self.bruno.messages(self.room, self.bot.user_id)]
