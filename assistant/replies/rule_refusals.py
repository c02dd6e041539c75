"""Says why the rules refuse a request, and what the limit is."""

from assistant.model.rolls import Refused
from assistant.replies.explanation import Report
from assistant.replies.writer import Wording, Writer, later
from assistant.rules.refusal import Reason

_REASONS: dict[Reason, str] = {
    "too_many_dice": later("Too many dice: I roll at most {limit} a message, counting rerolls and explosions."),
    "too_many_sides": later("A die can have at most {limit} sides."),
    "too_many_operators": later("A group of dice takes at most {limit} operators."),
    "too_many_repeats": later("I repeat rolls at most {limit} times a message."),
    "too_many_rolls": later("I make at most {limit} different rolls a message."),
    "too_many_success_rolls": later("That takes more than {limit} rolls: split it into several messages."),
    "too_many_contestants": later("A contest can have at most {limit} sides."),
    "too_many_attempts": later("I make at most {limit} attempts in a row."),
    "too_many_lifters": later("At most {limit} characters can lift together."),
    "too_much_fatigue": later("I count at most {limit} Fatigue Points."),
    "too_many_days": later("I play out at most {limit} days of hiking at a time."),
    "too_many_odds": later("I work out the odds of at most {limit} dice expressions a message."),
    "too_long": later("That would last too long: I play out at most {hours} hours at a time."),
    "too_long_to_repeat": later("That roll is too long to repeat so often: at most {limit} terms in all."),
    "too_large": later("The numbers get too large: a result cannot go past {limit}."),
    "odds_too_costly": later("There are too many combinations for exact odds. Try fewer dice, or fewer sides."),
    "odds_unsupported": later("I cannot give exact odds for dice that explode and are also kept or dropped."),
    "no_dice": later("There is nothing to roll: it takes at least one die, rolled at least once."),
    "no_sides": later("A die needs at least one side."),
    "endless_reroll": later("Every face would be rerolled, so the roll would never end."),
    "endless_explosion": later("Every face would explode, so the roll would never end."),
    "division_by_zero": later("I cannot divide by zero, nor by something that may come out as zero."),
    "wrong_face": later("A die with {limit} sides cannot show {value}."),
    "not_positive": later("I cannot work with {value} here: it takes a number above zero."),
    "lone_contestant": later("A contest takes at least two sides."),
    "impossible_total": later("Three dice give from 3 to 18, so they cannot make {value}."),
    "no_such_encumbrance": later("Encumbrance goes from 0 to 4, so it cannot be {value}."),
    "overloaded": later("A load of {value} kg is too much to do that: the limit is {limit} kg, 10 × Basic Lift."),
    "too_heavy_to_throw": later("{value} kg is too heavy to throw: the limit is {limit} kg, 8 × Basic Lift."),
    "too_far_to_throw": later("{value} m is too far: that weight can be thrown {limit} m at most."),
    "damage_table_ends": later("The damage table ends at ST {limit}."),
    "weak_leader": later(
        "A group roll needs a leader with Leadership {limit} or more. With {value}, each rolls alone."
    ),
    "no_hiking": later("This table skips the hiking rules: the GM says how far you get."),
}


def _refused(result: Refused, writer: Writer) -> Report:
    reason = writer.say(_REASONS[result.reason], limit=result.limit, value=result.value, hours=result.limit / 3600)
    return Report("🚫", reason)


WORDING = Wording(reports={Refused: _refused})
