"""What `regista doctor` says of a bot's account."""

from telegram import User

from adapters.network import Finding

PRIVACY_ON = (
    "Privacy mode is on, so in groups the bot hears only /command{name} and replies to it: make it a group admin, "
    "or send /setprivacy to @BotFather, choose Disable and add the bot to its groups again"
)
WEBHOOK_SET = (
    "The bot has a webhook, so its messages go to another program: remove it with the Bot API's deleteWebhook, "
    "or use a new bot"
)
GROUPS_OFF = "The bot cannot be added to groups: send /setjoingroups to @BotFather and choose Enable"
OWN_SERVER = "With a Bot API server of your own, importing files needs --local and its folder readable from here"
INLINE_OFF = "Inline mode is off; it is optional, and /setinline at @BotFather turns it on"


def findings(me: User, webhook_url: str | None, is_own_server: bool) -> list[Finding]:
    found = [(True, f"Telegram accepts the token of {me.name}")]
    if webhook_url:
        found.append((False, WEBHOOK_SET))
    if me.can_join_groups is False:
        found.append((False, GROUPS_OFF))
    if me.can_read_all_group_messages:
        found.append((True, "Privacy mode is off: the bot hears plain phrases in groups"))
    else:
        found.append((False, PRIVACY_ON.format(name=me.name)))
    found.append((True, "Inline mode is on" if me.supports_inline_queries else INLINE_OFF))
    return [*found, (True, OWN_SERVER)] if is_own_server else found
