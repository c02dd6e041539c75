import pytest
from hypothesis import HealthCheck, given, settings

from tests.fuzz.properties import PROPERTIES


@pytest.mark.parametrize("name", PROPERTIES)
def test_holds_for_any_input(name):
    check, inputs = PROPERTIES[name]
    seeded = settings(max_examples=100, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    seeded(given(inputs)(check))()
