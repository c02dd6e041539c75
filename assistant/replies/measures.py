"""Lengths, weights, speeds and times, as replies write them."""

from assistant.model.text import Text
from assistant.replies.writer import Writer

_TIME_UNITS = (("duration-day", 86400), ("duration-hour", 3600), ("duration-minute", 60), ("duration-second", 1))


def metres(value: float, writer: Writer) -> str:
    return writer.unit(value, "length-meter")


def centimetres(value: float, writer: Writer) -> str:
    return writer.unit(value, "length-centimeter")


def kilometres(value: float, writer: Writer) -> str:
    return writer.unit(value, "length-kilometer")


def kilos(value: float, writer: Writer) -> str:
    return writer.unit(value, "mass-kilogram")


def per_second(value: float, writer: Writer) -> str:
    return writer.unit(value, "speed-meter-per-second")


def duration(seconds: float, writer: Writer) -> str:
    if seconds < 60:
        return writer.unit(seconds, "duration-second", 1)
    parts = []
    left = round(seconds)
    for unit, length in _TIME_UNITS:
        count, left = divmod(left, length)
        if count:
            parts.append(writer.unit(count, unit))
    return writer.listing(parts)


def game_time(seconds: float, writer: Writer) -> Text:
    return writer.say("⏱ Game time: {time}", time=duration(seconds, writer))
