"""The stand-in's HTTP side: decoding calls, injecting faults and keeping a record."""

import contextlib
import email.policy
import json
import threading
import time
from dataclasses import dataclass, field
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote

from tests.adapters.telegram.stand_in.errors import ApiError, Malformed, require
from tests.adapters.telegram.stand_in.methods import Methods
from tests.adapters.telegram.stand_in.shapes import check_call, check_result
from tests.adapters.telegram.stand_in.world import World

# Every other field arrives as JSON.
TEXT_FIELDS = {"text", "caption", "parse_mode", "language_code", "file_id", "url"}
TEXT_FIELDS |= {"description", "inline_message_id", "inline_query_id", "callback_query_id"}


@dataclass
class Call:
    method: str
    fields: dict
    at: float = field(default_factory=time.monotonic)


@dataclass
class Fault:
    """`hits` lists the calls that it has struck."""

    method: str
    how: int | str
    chat_id: int | None
    times: float
    error: ApiError | None
    hits: list = field(default_factory=list)
    lifted: threading.Event = field(default_factory=threading.Event)

    def lift(self):
        self.lifted.set()

    def strikes(self, call):
        aimed = call.method == self.method and self.chat_id in (None, call.fields.get("chat_id"))
        return aimed and len(self.hits) < self.times and not self.lifted.is_set()


class BotApi(World):
    """A context manager. On leaving, it fails if the bot has made any malformed call."""

    token = "7000000001:stand-in-secret-of-no-real-bot_0000"

    def __init__(self, **settings):
        super().__init__(**settings)
        self.calls = []
        self.malformed = []
        self._faults = []
        self._methods = Methods(self)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.socket.listen(256)
        self._server.api = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.settings = {"telegram_token": self.token, "telegram_api_url": self.url}
        self.env = {f"REGISTA_{name.upper()}": value for name, value in self.settings.items()}

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *raised):
        self.lift_faults()
        self._server.shutdown()
        self._server.server_close()
        assert not self.malformed, self.malformed

    def fail(self, method, how, *, chat=None, times=1, description=None, **parameters):
        """Spoils the next calls of a method ("download" for files), to one chat or to any.

        `how` is an HTTP status (429 takes `retry_after`), "hang" (no answer until the returned fault is lifted, so
        the client may time out), "drop" (the connection is cut first) or "lose" (carried out, but never answered).
        """
        error = ApiError(how, description or HTTPStatus(how).phrase, **parameters) if isinstance(how, int) else None
        self._faults.append(Fault(method, how, chat and chat.id, times, error))
        return self._faults[-1]

    def lift_faults(self):
        while self._faults:
            self._faults.pop().lift()

    def calls_of(self, method, chat=None):
        matching = [call for call in self.calls if call.method == method]
        return [call for call in matching if chat is None or call.fields.get("chat_id") == chat.id]

    def wait_until_polled(self):
        """Returns once a bot is listening."""
        self.wait_for(lambda: self.calls_of("getUpdates"), "the bot's first poll")

    def respond(self, call):
        """The body of a successful answer, or None to cut the connection."""
        with self.changed:
            self.calls.append(call)
            fault = next((fault for fault in self._faults if fault.strikes(call)), None)
            if fault:
                fault.hits.append(call)
            self.changed.notify_all()
        if fault and fault.error:
            raise fault.error.with_traceback(None)
        if fault and fault.how == "hang":
            fault.lifted.wait()
        if fault and fault.how != "lose":
            return None
        body = self.files[call.fields["file_id"]] if call.method == "download" else self._carry_out(call)
        return None if fault else body

    def _carry_out(self, call):
        check_call(call.method, call.fields)
        require(hasattr(self._methods, call.method), f"the stand-in has no method {call.method}")
        with self.changed:
            result = getattr(self._methods, call.method)(call.fields)
            self.changed.notify_all()
        if call.method != "getUpdates":  # Each update was checked as it came, before a test could spoil it.
            check_result(call.method, result)
        return json.dumps({"ok": True, "result": result}).encode()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with contextlib.suppress(ConnectionError):  # Bots get killed in mid-call.
            super().handle()

    def do_GET(self):
        _, _, bot, *_, file_id = unquote(self.path).split("/")
        self._serve(bot, Call("download", {"file_id": file_id}))

    def do_POST(self):
        _, bot, method = unquote(self.path).split("/")
        length = int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(length)
        if len(body) == length:
            self._serve(bot, Call(method, _decode(self.headers.get("Content-Type", ""), body)))

    def _serve(self, bot, call):
        api = self.server.api
        try:
            if bot != f"bot{api.token}":
                raise ApiError(401, "Unauthorized")
            status, body = 200, api.respond(call)
        except ApiError as error:
            if isinstance(error, Malformed):
                api.malformed.append(f"{call.method}: {error}")
            status, body = error.status, json.dumps(error.body).encode()
        if body is None:
            self.close_connection = True
            return
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        """Request lines hold the token."""


def _decode(content_type, body):
    """An uploaded file becomes (name, bytes)."""
    if not content_type.startswith("multipart/"):
        return {name: _value(name, text) for name, text in parse_qsl(body.decode(), keep_blank_values=True)}
    form = email.message_from_bytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body, policy=email.policy.HTTP)
    fields = {}
    for part in form.iter_parts():
        name, data = part.get_param("name", header="content-disposition"), part.get_payload(decode=True)
        fields[name] = (part.get_filename(), data) if part.get_filename() else _value(name, data.decode())
    return fields


def _value(name, text):
    return text if name in TEXT_FIELDS else json.loads(text)
