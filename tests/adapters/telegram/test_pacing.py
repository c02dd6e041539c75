"""The rates, on a clock that the test moves."""

from itertools import pairwise

from adapters.telegram.pacing import CHAT_RATES, GROUP_RATES, OVERALL_RATE, Window


def test_a_group_gets_twenty_a_minute_with_no_long_silence():
    window = Window(*CHAT_RATES, *GROUP_RATES, clock=lambda: 100)
    turns = [window.book() for _ in range(101)]
    assert turns[:9] == [0] * 5 + [1, 2, 3, 4]
    assert {later - earlier for earlier, later in zip(turns, turns[20:], strict=False)} == {60}
    assert max(later - earlier for earlier, later in pairwise(turns)) == 5


def test_all_chats_together_get_thirty_a_second():
    window = Window(OVERALL_RATE, clock=lambda: 100)
    assert [window.book() for _ in range(61)] == [0] * 30 + [1] * 30 + [2]


def test_a_steady_message_a_second_never_waits():
    window = Window(*CHAT_RATES, clock=iter(range(100)).__next__)
    assert [window.book() for _ in range(100)] == [0] * 100


def test_a_later_failure_does_not_shorten_the_wait_that_telegram_asked_for():
    window = Window(*CHAT_RATES, clock=lambda: 100)
    window.close_for(30)
    window.close_for(0)
    assert window.book() == 30
