"""The real command, in a process of its own."""

import os
import subprocess
import sys

from tests.conftest import ROOT

SAMPLES = ROOT / "samples"
COMMAND = [sys.executable, "-m", "sddtools"]


def run(*arguments, limits=None, env=None, stdout=subprocess.PIPE, cwd=None):
    def set_limits():
        import resource

        for name, value in limits.items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (value, value))

    result = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"} | (env or {}),
        preexec_fn=set_limits if limits else None,
        cwd=cwd,
        timeout=120,
        check=False,
    )
    assert b"Traceback" not in result.stderr, result.stderr.decode("latin-1")
    return result
