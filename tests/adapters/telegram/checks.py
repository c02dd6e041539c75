"""Assertions that several test files share."""


def assert_silent(chat, user):
    """A chat is answered in order, so nothing is on its way if the next reply answers a new request."""
    probe = chat.say(user, "/tira@RegistaTestBot 1d6")
    sent = chat.next()
    assert sent.answers == probe["message_id"], sent.text
