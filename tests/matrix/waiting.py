"""Waiting for conditions, with patience enough for a slow machine."""

import time

PATIENCE_SECONDS = 90


def until(condition, what, pause=0.05):
    """Returns the first true value of `condition()`. `what` names it, or is a function that does, for the failure."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what() if callable(what) else what}"
        time.sleep(pause)
    return value
