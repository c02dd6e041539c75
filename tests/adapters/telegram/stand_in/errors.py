"""How the Bot API says no."""


class ApiError(Exception):
    def __init__(self, status, description, **parameters):
        super().__init__(description)
        self.status = status
        self.body = {"ok": False, "error_code": status, "description": description}
        if parameters:
            self.body["parameters"] = parameters


class Malformed(ApiError):
    """A request that a correct bot never makes. The stand-in keeps it, and fails the test on closing."""

    def __init__(self, description):
        super().__init__(400, f"Bad Request: {description}")


def require(condition, description):
    if not condition:
        raise Malformed(description)
