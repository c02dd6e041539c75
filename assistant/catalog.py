"""The one list of features, and the engine's tables that are made of it."""

from functools import cache

from assistant.features import (
    basics,
    checks,
    combat,
    conditions,
    contests,
    dice,
    feats,
    first_sheet,
    fright,
    gm,
    handbook,
    help,
    history,
    inventory,
    linking,
    lists,
    notes,
    odds,
    points,
    pools,
    reaction,
    recap,
    saved_rolls,
    sheets,
    turns,
    waiting,
    whispers,
)
from assistant.language.reader import Reader
from assistant.play.game import Game
from assistant.replies.writer import Writer

FEATURES = (
    help.FEATURE,
    basics.FEATURE,
    dice.FEATURE,
    checks.FEATURE,
    fright.FEATURE,
    reaction.FEATURE,
    contests.FEATURE,
    odds.FEATURE,
    feats.FEATURE,
    pools.FEATURE,
    first_sheet.FEATURE,
    sheets.FEATURE,
    saved_rolls.FEATURE,
    conditions.FEATURE,
    turns.FEATURE,
    combat.FEATURE,
    inventory.FEATURE,
    points.FEATURE,
    notes.FEATURE,
    lists.FEATURE,
    recap.FEATURE,
    waiting.FEATURE,
    whispers.FEATURE,
    gm.FEATURE,
    history.FEATURE,
    linking.FEATURE,
    handbook.FEATURE,
)

REQUESTS = {kind: resolve for feature in FEATURES for kind, resolve in feature.rolls.items()}

READER = Reader([feature.reading for feature in FEATURES])

GAME = Game(
    actions={kind: action for feature in FEATURES for kind, action in feature.actions.items()},
    rolls=REQUESTS,
    completions={kind: complete for feature in FEATURES for kind, complete in feature.completions.items()},
    checks={key: kind for feature in FEATURES for key, kind in feature.checks.items()},
    takeovers=[take for feature in FEATURES for take in feature.takeovers],
    after_roll=[follow for feature in FEATURES for follow in feature.after_roll],
    follow_ups={kind: go_on for feature in FEATURES for kind, go_on in feature.follow_ups.items()},
    last_resorts=[answer for feature in FEATURES for answer in feature.last_resorts],
    heeding=[answer for feature in FEATURES for answer in feature.heeding],
)


@cache
def writer(lang: str) -> Writer:
    examples = {name: command.example for name, command in READER.commands.items()}
    return Writer(lang, [wording for feature in FEATURES for wording in feature.wordings], examples)
