"""One `regista serve` for every test that leaves it running. Each test has chats and people of its own."""

import pytest

from tests.adapters.telegram.stand_in import BotApi
from tests.support.serve import Serve


@pytest.fixture(scope="package")
def shared(tmp_path_factory):
    with BotApi() as api, Serve(tmp_path_factory.mktemp("telegram"), **api.settings) as serve:
        api.wait_until_polled()
        yield api, serve


@pytest.fixture
def api(shared):
    api, serve = shared
    logged = len(serve.log)
    yield api
    api.lift_faults()
    api.privacy = False
    api.wait_until_confirmed()
    assert not api.malformed
    assert "Traceback" not in serve.log[logged:], serve.log[logged:]


@pytest.fixture
def serve(shared):
    return shared[1]


@pytest.fixture
def ada(api):
    return api.user("Ada")


@pytest.fixture
def bruno(api):
    return api.user("Bruno")


@pytest.fixture
def group(api, ada):
    """Ada is its admin."""
    return api.group("Tavolo", admins=[ada])
