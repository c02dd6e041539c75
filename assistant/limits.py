"""The limits that are not the game's. Each is above what tables use, and docs/limits.md lists them all."""

_MINUTE = 60
_HOUR = 60 * _MINUTE
_MEBIBYTE = 1024 * 1024

# Messages and files

MESSAGE_CHARACTERS = 4096
NAME_CHARACTERS = 60
ROLLS_PER_MESSAGE = 10  # Different requests, as in "I attack, and if I hit 2d+1".
TERMS = 200  # Numbers and dice in a message that rolls dice.
MODIFIERS = 30  # On one roll.
MENTIONS = 30  # Resolved in one message.
FILE_BYTES = 5 * _MEBIBYTE
FILE_OBJECTS = 120_000  # JSON objects and lists.
GCS_OBJECTS = 20_000
TEXT_FILE_BYTES = 32 * 1024
PIPE_LINE_BYTES = 16 * _MEBIBYTE

# What a table holds

SHEETS_PER_TABLE = 200
SHEET_ENTRIES = 2000  # Skills, spells and weapons.
SHEET_NUMBER = 1_000_000  # The largest value on a sheet.
PARTY_MEMBERS = 30  # Rolled for, or changed, at once.
COPIES = 30  # Of one character, made at once.
SAVED_ROLLS = 50  # For each player at each table.
SAVED_PHRASE_CHARACTERS = 300
CONDITIONS = 50
TURN_ORDER_PLACES = 50
NAMES_READ_BYTES = 128 * 1024  # Of sheets. A larger table is read only for the sheets that a message is about.
OWN_CARDS = 50  # The rules that a table's GM wrote.
OWN_CARD_CHARACTERS = 1500

# What a campaign holds

ITEMS = 300  # Different things in one inventory.
ITEMS_AT_ONCE = 30
ITEM_COUNT = 1_000_000_000
LEDGER_ENTRIES = 100  # The latest, on each sheet.
NOTES = 500  # The public ones of a table, and each person's secret ones. So are lists counted.
NOTE_CHARACTERS = 1000
LISTS = 50
LIST_ROWS = 200
LIST_ROW_CHARACTERS = 300
EVENT_DAYS = 180  # Wounds and loot, for a recap.
RECAP_ROLLS = 500  # The latest, which a recap reads.
RECAP_EVENTS = 1000
CLOSED_EVENINGS = 50
PAUSE_SECONDS = 6 * _HOUR  # The shortest that ends a stretch of play.
WAITED_CALL_SECONDS = 7 * 24 * _HOUR
WHISPER_CHARACTERS = 3000

# Replies

REPLY_UTF16_UNITS = 4000
BUTTON_BYTES = 64  # Of the text that a button types.
HISTORY_ROLLS = 30  # Listed at once.
EXPORTED_ROLLS = 3000
EXPORTED_DICE = 50_000
EXPORTED_LOG_BYTES = 2 * _MEBIBYTE  # Of those rolls, as they are stored.
WAITING_FILE_BYTES = _MEBIBYTE  # Of one person's undelivered replies, past which they can export no more.
PLAYERS_IN_STATISTICS = 12
RELAYED_LINES = 30  # Merged into one message.

# How long a message is taken to be about an earlier one, without replying to it

BARE_ANSWER_SECONDS = 5 * _MINUTE  # A number, after a question.
BARE_YES_SECONDS = 2 * _MINUTE  # A yes or no, after a challenge or an offer.
CALLED_ROLL_SECONDS = 24 * _HOUR  # "I roll", after a call or a challenge.
BARE_CORRECTION_SECONDS = 3 * 60
ECHO_SECONDS = 2 * 60
ROLL_IN_VIEW_SECONDS = 10 * _MINUTE  # "Why?" or a correction, after a roll.
BLOCK_GOES_ON_SECONDS = 5 * _MINUTE  # More of a pasted block.
FIRST_SHEET_SECONDS = _HOUR  # An answer on the way to a first sheet, in a group or from someone who has one.
RECENT_CHANGE_SECONDS = 10 * _MINUTE  # "Undo", after a change.

# Floods, outages and codes

FLOOD_BURST = 30  # One person's requests in a row...
FLOOD_SECONDS_PER_REQUEST = 2  # ...and how fast that allowance comes back.
FLOOD_SILENCE_SECONDS = _MINUTE
UNKNOWN_COMMAND_SECONDS = _HOUR  # Between two remarks in a group on commands that may be another bot's.
REPLIES_IN_A_ROW = 3  # Waiting for one person in one chat. Further ones take turns with other people's.
UNSURE_SENDS = 2
STALE_SECONDS = 30 * _MINUTE  # An older request is not answered, nor an older copy sent to a linked chat.
CODE_CHARACTERS = 10
CODE_SECONDS = 10 * _MINUTE
WRONG_GUESSES = 5  # At codes, by one chat or one account within CODE_SECONDS.

# What is kept

UNDO_STEPS = 100  # For each table.
UNDO_BYTES = 16 * _MEBIBYTE
DUE_SECONDS = 24 * _HOUR  # With no turn order: a defense, damage, or a roll that a wound calls for.
DAYS_OF_REST = 30  # Whose rolls to heal are offered at once.
BLOWS_WAITING = 20  # On one character. The oldest lapses.
STATES = 20  # Of one character.
LOAN_HOURS = 12
DELETED_SHEET_DAYS = 90  # At least, even past UNDO_STEPS.
OPEN_QUESTIONS_PER_PERSON = 50
HANDLED_DAYS = 7  # A message's id and its answer.
OUTBOX_DAYS = 7
POST_DAYS = 90  # Which roll or question one of the assistant's messages was about.
