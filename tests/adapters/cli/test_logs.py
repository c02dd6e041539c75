import subprocess
import sys

LEAKY_PROGRAM = """
import logging, sys, urllib.parse, warnings
from adapters.runtime.logs import start_logging

token, password, session = sys.argv[1:]
start_logging("DEBUG", [token, password])
own = logging.getLogger("adapters.leaky")
own.debug("1 /bot%s/getMe", token)
own.info("2 /file/bot%s/a", urllib.parse.quote(token))
own.warning("3 %r", {"password": password})
logging.getLogger("nio").warning("4 /sync?access_token=%s&since=1 and Bearer %s", session, session)
own.error("a wrong format %d", token)
logging.getLogger("nio").debug("a decrypted message")
warnings.warn("5 " + token)

class Dying:
    def __del__(self):
        raise ValueError("6 " + token)

Dying()
try:
    raise ValueError("7 " + token)
except ValueError as error:
    raise RuntimeError("8 " + password) from error
"""


def test_no_way_to_standard_error_carries_a_secret():
    secrets = ["12345:AAE-token", "pass\\word 'è'", "opaque-session"]
    log = subprocess.run([sys.executable, "-c", LEAKY_PROGRAM, *secrets], capture_output=True, text=True).stderr
    for leak in ("AAE-token", "word 'è", "opaque-session", "decrypted"):
        assert leak not in log
    for kept in ("1 /bot[hidden]/getMe", "2 /file/bot[hidden]/a", "3 {", "=[hidden]&since=1", "Traceback"):
        assert kept in log
    assert all(f"{number} [hidden]" in log for number in range(5, 9))
