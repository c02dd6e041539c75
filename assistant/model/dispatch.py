"""A dispatch table in which a class stands for its subclasses too."""

from typing import TypeVar

Handler = TypeVar("Handler")


class ByType(dict[type, Handler]):
    def __missing__(self, kind: type) -> Handler:
        return self[kind.__mro__[1]]

    def get_for(self, value: object) -> Handler | None:
        return next((self[kind] for kind in type(value).__mro__ if kind in self), None)
