"""What comes with any roll or change: answers, calls, party rolls, corrections, undo, refusals and notices."""

from assistant.feature import Feature
from assistant.features.basics import reading
from assistant.model.intent import InOrder, LeftOut, Supply, Undo
from assistant.model.requests import Again, CallForRoll, Consent, Correct, PartyRoll, Request
from assistant.play import answers, calls, corrections, party, repeats, sequence, undo
from assistant.replies import fights, notices, questions, records, refusals, reports, rule_refusals, state

FEATURE = Feature(
    reading=reading.READING,
    actions={
        Request: answers.requested,
        Supply: answers.supply_number,
        Consent: answers.consent_to,
        CallForRoll: calls.call,
        PartyRoll: party.roll_for_party,
        Correct: corrections.correct,
        Again: repeats.again,
        Undo: undo.undo,
        InOrder: sequence.in_order,
        LeftOut: sequence.left_out,
    },
    wordings=[each.WORDING for each in (fights, notices, questions, records, refusals, reports, rule_refusals, state)],
)
