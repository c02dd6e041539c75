"""What reading a message may know of its table. See assistant.model.context."""

from collections.abc import Mapping
from functools import cached_property

from assistant.actions.scene import Scene
from assistant.model.names import fold
from assistant.table import people


class TableContext:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    @cached_property
    def players(self) -> Mapping[str, str]:
        return {fold(name): name for name in people.names(self._scene.db, self._scene.table_id).values() if fold(name)}

    @property
    def is_gm(self) -> bool:
        return self._scene.is_gm
