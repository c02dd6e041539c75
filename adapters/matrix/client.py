"""nio's client, made to raise where it would return an error or sleep and retry without bound."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any, TypeAlias
from urllib.parse import quote, urlencode

import aiohttp
import msgspec
import nio
from nio.store import SqliteStore

from adapters.network import TryLater
from adapters.runtime.clock import NetworkClock

Json: TypeAlias = dict[str, Any]

NETWORK = "matrix"
REQUEST_SECONDS = 30
# For what nio would wait on for ever: the first sync and files.
LONG_REQUEST_SECONDS = 120

# Even nio's warnings quote whole payloads, with tokens, room keys and decrypted messages in them.
logging.getLogger("nio").setLevel(logging.CRITICAL + 1)


class Refused(Exception):
    """The homeserver said no, and would again."""

    def __init__(self, status: int, body: Json) -> None:
        self.status = status
        self.body = body
        self.code = body.get("errcode")
        super().__init__(f"the homeserver answered {status} {self.code or ''}".strip())


class LoggedOut(TryLater):
    """The access token is dead. After a `soft` logout its device lives on."""

    def __init__(self, *, soft: bool) -> None:
        super().__init__("the session has ended")
        self.soft = soft


class Client(nio.AsyncClient):  # type: ignore[misc]
    def __init__(self, homeserver: str, user: str) -> None:
        config = nio.AsyncClientConfig(store=SqliteStore, request_timeout=REQUEST_SECONDS)
        super().__init__(homeserver.rstrip("/"), user, config=config)
        self.clock = NetworkClock()

    async def api(
        self,
        method: str,
        *path: str,
        body: Json | None = None,
        query: Json | None = None,
        seconds: int | None = None,
        version: str = "v3",
    ) -> Any:
        """For the calls that nio lacks, or whose answers it would reshape."""
        data = None if body is None else json.dumps(body)
        given = urlencode({name: value for name, value in (query or {}).items() if value})
        response = await self.send(method, f"{_url(version, *path)}?{given}", data, self._headers(), timeout=seconds)
        try:
            return json.loads(await response.read())
        except ValueError:
            raise Refused(response.status, {"errcode": "M_NOT_JSON"}) from None

    async def read_media(self, uri: str, at_most: int) -> bytes:
        """Stops reading at the limit, whatever size the sender has claimed."""
        path = _url("v1", "media", "download", *uri.removeprefix("mxc://").split("/", 1))
        data = bytearray()
        with _passing_trouble():
            async with await super().send("GET", path, None, self._headers(), None, LONG_REQUEST_SECONDS) as response:
                await _raise_for_status(response)
                while chunk := await response.content.read(at_most - len(data)):
                    data += chunk
        return bytes(data)

    async def send(
        self,
        method: str,
        path: str,
        data: Any = None,
        headers: dict[str, str] | None = None,
        trace_context: Any = None,
        timeout: float | None = None,
    ) -> aiohttp.ClientResponse:
        """Every request of nio's passes here. Raises TryLater or Refused."""
        seconds = LONG_REQUEST_SECONDS if timeout == 0 else timeout
        with _passing_trouble():
            response: aiohttp.ClientResponse = await super().send(method, path, data, headers, trace_context, seconds)
            self.clock.note(response.headers.get("Date"))
            await _raise_for_status(response)
            await response.read()
        return response

    async def receive_response(self, response: nio.Response) -> None:
        if isinstance(response, nio.ErrorResponse):
            raise TryLater(f"the homeserver's answer makes no sense ({type(response).__name__})")
        await super().receive_response(response)

    def _headers(self) -> dict[str, str]:
        authorization = {"Authorization": f"Bearer {self.access_token}"} if self.access_token else {}
        return {"Content-Type": "application/json", **authorization}


def _url(*path: str) -> str:
    return "/_matrix/client/" + "/".join(quote(part, safe="") for part in path)


@contextmanager
def _passing_trouble() -> Iterator[None]:
    try:
        yield
    except (aiohttp.ClientError, TimeoutError) as error:
        raise TryLater(f"no answer from the homeserver ({type(error).__name__})") from None


async def _raise_for_status(response: aiohttp.ClientResponse) -> None:
    if response.ok:
        return
    try:
        body = msgspec.json.decode(await response.read(), type=Json)
    except msgspec.DecodeError:
        body = {}  # A proxy's own error page.
    if response.status == HTTPStatus.TOO_MANY_REQUESTS:
        raise TryLater("rate limited", _asked_wait(body, response.headers.get("Retry-After", "")))
    if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR or response.status == HTTPStatus.REQUEST_TIMEOUT:
        raise TryLater(f"the homeserver answered {response.status}")
    if body.get("errcode") in ("M_UNKNOWN_TOKEN", "M_MISSING_TOKEN"):
        raise LoggedOut(soft=bool(body.get("soft_logout")))
    raise Refused(response.status, body)


def _asked_wait(body: Json, header: str) -> float | None:
    if isinstance(milliseconds := body.get("retry_after_ms"), int):
        return milliseconds / 1000
    return int(header) if header.isdecimal() else None
