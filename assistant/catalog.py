"""The one list of features, and the engine's tables that are made of it."""

from functools import cache

from assistant.features import (
    basics,
    checks,
    conditions,
    contests,
    dice,
    feats,
    gm,
    handbook,
    help,
    history,
    linking,
    odds,
    pools,
    saved_rolls,
    sheets,
    turns,
)
from assistant.play.game import Game
from assistant.replies.writer import Writer

FEATURES = (
    basics.FEATURE,
    dice.FEATURE,
    checks.FEATURE,
    contests.FEATURE,
    odds.FEATURE,
    feats.FEATURE,
    pools.FEATURE,
    sheets.FEATURE,
    saved_rolls.FEATURE,
    conditions.FEATURE,
    turns.FEATURE,
    gm.FEATURE,
    history.FEATURE,
    linking.FEATURE,
    handbook.FEATURE,
    help.FEATURE,
)

REQUESTS = {kind: resolve for feature in FEATURES for kind, resolve in feature.rolls.items()}

GAME = Game(
    actions={kind: action for feature in FEATURES for kind, action in feature.actions.items()},
    rolls=REQUESTS,
    completions={kind: complete for feature in FEATURES for kind, complete in feature.completions.items()},
    after_roll=[follow for feature in FEATURES for follow in feature.after_roll],
    follow_ups={kind: go_on for feature in FEATURES for kind, go_on in feature.follow_ups.items()},
)


@cache
def writer(lang: str) -> Writer:
    return Writer(lang, [wording for feature in FEATURES for wording in feature.wordings])
