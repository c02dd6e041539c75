"""What reading a message may know of its table. See assistant.model.context."""

from collections.abc import Collection, Mapping
from functools import cached_property

from assistant.model.names import fold
from assistant.play import in_view
from assistant.play.exchange import Exchange
from assistant.storage import characters, conditions, people, saved_rolls, turns


class TableContext:
    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange

    @cached_property
    def players(self) -> Mapping[str, str]:
        return {
            fold(name): name for name in people.names(self._exchange.db, self._exchange.table_id).values() if fold(name)
        }

    @cached_property
    def characters(self) -> Mapping[str, str]:
        return characters.names(self._exchange.db, self._exchange.table_id)

    @cached_property
    def traits(self) -> Collection[str]:
        return characters.trait_names(self._exchange.db, self._exchange.table_id)

    @cached_property
    def saved_rolls(self) -> Mapping[str, str]:
        return saved_rolls.phrases(self._exchange.db, self._exchange.table_id, self._exchange.person_id)

    @cached_property
    def conditions(self) -> Collection[str]:
        return conditions.names(self._exchange.db, self._exchange.table_id)

    @cached_property
    def has_sheet(self) -> bool:
        return characters.has_sheet(self._exchange.db, self._exchange.table_id, self._exchange.person_id)

    @cached_property
    def turn_order_runs(self) -> bool:
        return turns.runs(self._exchange.db, self._exchange.table_id)

    @property
    def is_gm(self) -> bool:
        return self._exchange.is_gm

    @cached_property
    def awaits_answer(self) -> bool:
        subject = self._exchange.replied_to
        return bool(subject and subject.question_id) or bool(in_view.open_questions(self._exchange))

    @cached_property
    def awaits_yes_or_no(self) -> bool:
        return in_view.just_challenged(self._exchange) or in_view.level_on_offer(self._exchange)

    @cached_property
    def has_roll_in_view(self) -> bool:
        return in_view.replies_to_a_roll(self._exchange) or in_view.recent_roll(self._exchange) is not None
