import pkgutil
import subprocess
import sys

import pytest

from assistant import features


@pytest.mark.slow
@pytest.mark.parametrize("name", [each.name for each in pkgutil.iter_modules(features.__path__) if each.ispkg])
def test_any_feature_can_be_imported_first(name):
    done = subprocess.run([sys.executable, "-c", f"import assistant.features.{name}"], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
