"""What reading a message may know of its table. See assistant.model.context."""

from collections.abc import Collection, Mapping
from functools import cached_property

from assistant.actions import in_view
from assistant.actions.scene import Scene
from assistant.model.names import fold
from assistant.table import characters, conditions, people, saved_rolls, turns


class TableContext:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    @cached_property
    def players(self) -> Mapping[str, str]:
        return {fold(name): name for name in people.names(self._scene.db, self._scene.table_id).values() if fold(name)}

    @cached_property
    def characters(self) -> Mapping[str, str]:
        return characters.names(self._scene.db, self._scene.table_id)

    @cached_property
    def traits(self) -> Collection[str]:
        return characters.trait_names(self._scene.db, self._scene.table_id)

    @cached_property
    def saved_rolls(self) -> Mapping[str, str]:
        return saved_rolls.phrases(self._scene.db, self._scene.table_id, self._scene.person_id)

    @cached_property
    def conditions(self) -> Collection[str]:
        return conditions.names(self._scene.db, self._scene.table_id)

    @cached_property
    def has_sheet(self) -> bool:
        return characters.has_sheet(self._scene.db, self._scene.table_id, self._scene.person_id)

    @cached_property
    def turn_order_runs(self) -> bool:
        return turns.runs(self._scene.db, self._scene.table_id)

    @property
    def is_gm(self) -> bool:
        return self._scene.is_gm

    @cached_property
    def awaits_answer(self) -> bool:
        subject = self._scene.replied_to
        return bool(subject and subject.question_id) or bool(in_view.open_questions(self._scene))

    @cached_property
    def awaits_yes_or_no(self) -> bool:
        return in_view.just_challenged(self._scene) or in_view.level_on_offer(self._scene)

    @cached_property
    def has_roll_in_view(self) -> bool:
        return in_view.replies_to_a_roll(self._scene) or in_view.recent_roll(self._scene) is not None
