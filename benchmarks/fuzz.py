"""Tries the properties of tests/fuzz on fresh random inputs. Usage: python -m benchmarks.fuzz MINUTES [NAME...]"""

import sys
import time

from hypothesis import HealthCheck, given, settings

from tests.fuzz.properties import PROPERTIES

BATCH = 200


def fuzz(name, minutes):
    check, inputs = PROPERTIES[name]
    tried = 0

    @settings(max_examples=BATCH, deadline=None, database=None, suppress_health_check=list(HealthCheck))
    @given(inputs)
    def batch(value):
        nonlocal tried
        tried += 1
        check(value)

    deadline = time.monotonic() + 60 * minutes
    while time.monotonic() < deadline:
        batch()
    print(f"{name}: {tried} cases in {minutes:g} minutes, no failure", flush=True)


if __name__ == "__main__":
    for name in sys.argv[2:] or PROPERTIES:
        fuzz(name, float(sys.argv[1]))
