"""Importing a family registers its handlers with `perform` and its wording with `explain`."""

import assistant.actions.campaign
import assistant.actions.characters
import assistant.actions.conversation
import assistant.actions.game
import assistant.actions.handbook
import assistant.replies.campaign
import assistant.replies.characters
import assistant.replies.conversation
import assistant.replies.game
import assistant.replies.handbook  # noqa: F401
