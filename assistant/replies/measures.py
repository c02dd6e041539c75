"""Lengths, weights, speeds and times, as replies write them."""

from assistant.replies.voice import Voice

_TIME_UNITS = (("duration-day", 86400), ("duration-hour", 3600), ("duration-minute", 60), ("duration-second", 1))


def metres(value: float, voice: Voice) -> str:
    return voice.unit(value, "length-meter")


def centimetres(value: float, voice: Voice) -> str:
    return voice.unit(value, "length-centimeter")


def kilometres(value: float, voice: Voice) -> str:
    return voice.unit(value, "length-kilometer")


def kilos(value: float, voice: Voice) -> str:
    return voice.unit(value, "mass-kilogram")


def per_second(value: float, voice: Voice) -> str:
    return voice.unit(value, "speed-meter-per-second")


def duration(seconds: float, voice: Voice) -> str:
    if seconds < 60:
        return voice.unit(seconds, "duration-second", 1)
    parts = []
    left = round(seconds)
    for unit, length in _TIME_UNITS:
        count, left = divmod(left, length)
        if count:
            parts.append(voice.unit(count, unit))
    return voice.listing(parts)
