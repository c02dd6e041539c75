"""The way from damage to injury."""

from assistant.model.text import Span, Text
from assistant.replies.names import harm_name, location_name
from assistant.replies.writer import Writer, joined
from assistant.rules.wounds import Wound


def wound_text(wound: Wound, writer: Writer) -> Text:
    """As in "8 − DR 2 = 6 × 1.5 cutting = 9"."""
    hit = wound.hit
    steps: list[Text] = [[Span(f"🩸 {wound.damage}")]]
    if hit.halved:
        steps.append([Span(f"÷ 2 = {wound.taken}")])
    if any(hit.whole_armor):
        dr = "/".join(map(str, hit.whole_armor))
        dr += f" (÷ {writer.number(float(hit.divisor))} = {hit.dr})" if hit.divisor != 1 else ""
        steps.append(writer.say("− DR {dr} = {left}", dr=dr, left=wound.penetrating))
    if wound.penetrating and hit.multiplier != 1:
        reasons = [harm_name(hit.harm, writer), "" if hit.location == "torso" else location_name(hit.location, writer)]
        times = writer.number(float(hit.multiplier))
        steps.append([Span(f"× {times} {', '.join(filter(None, reasons))} = {wound.multiplied}")])
    if wound.cripples:
        part = location_name(hit.location, writer)
        steps.append(writer.say("· {part} crippled by {injury}", part=part, injury=wound.injury))
    return joined(steps, " ")
