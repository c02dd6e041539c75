"""Says why a message was read as it was."""

from msgspec import to_builtins

from assistant.language.reader import Trace, ranking
from assistant.language.scorer import score, strongest
from assistant.model.intent import Intent

_SHOWN_CANDIDATES = 6
_SHOWN_FEATURES = 8


def explained(trace: Trace, intent: Intent | None) -> list[str]:
    lines = []
    if tagged := trace.tagged:
        tags = (f"{token.word}/{tagged.tag_at(at)[0][0] or token.type}" for at, token in enumerate(tagged.tokens))
        lines += [f"language: {tagged.words.lang}", f"tags: {' '.join(tags)}", f"cues: {' '.join(tagged.cues)}"]
    if phrase := trace.phrase:
        lines.append("parse: " + " ".join(f"[{chunk.type} {phrase.quote(chunk)}]" for chunk in phrase.chunks))
    lines.append(f"read by: {trace.way}")
    if phrase and trace.candidates:
        features_of = {id(candidate): features for candidate, features in trace.candidates}
        ranked = ranking(trace.candidates)
        for candidate, chance in ranked[:_SHOWN_CANDIDATES]:
            features, subject = features_of[id(candidate)], candidate.subject
            who = f" ({subject.role} {subject.who})".replace(" )", ")") if subject else ""
            weights = (f"{name} {weight:+.1f}" for name, weight in strongest(features, _SHOWN_FEATURES))
            lines += [
                f"{chance:4.0%} {score(features):+5.1f} {candidate.label}{who}",
                f"           {'; '.join(weights)}",
            ]
        rest = max(0, 1 - sum(chance for _, chance in ranked))
        lines.append(f"{rest:4.0%}  +0.0 {'a question' if phrase.addressed else 'talk'}")
    return [*lines, f"slots: {to_builtins(intent) if intent else None}"]
