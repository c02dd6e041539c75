"""Runs the `regista` command on a host whose clock is wrong."""


def with_a_fast_clock(serve, *, minutes):
    folder = serve.home / "clock"
    folder.mkdir()
    (folder / "sitecustomize.py").write_text(
        f"import time\nreal = time.time\ntime.time = lambda: real() + {minutes * 60}\n"
    )
    serve.variables["PYTHONPATH"] = str(folder)
    return serve
