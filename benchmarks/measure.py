"""Timing whole processes."""

import os
import re
import statistics
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]
_FAILURE = re.compile(rb"Traceback|Abnormal|Exception in thread")


class Cost(NamedTuple):
    seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.mebibytes:.0f} MiB"


def run_once(commands: Sequence[Command], folder: Path) -> Cost:
    """The commands' total time and their greatest peak memory."""
    start, peak = time.perf_counter(), 0
    for command in commands:
        with (folder / "messages").open("w+b") as messages:
            process = subprocess.Popen(
                command, cwd=folder, stdin=subprocess.DEVNULL, stdout=messages, stderr=messages
            )
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            messages.seek(0)
            output = messages.read()
        # Status 1 reports on the data, and Open DELTA exits with 0 even when it fails.
        if process.returncode not in (0, 1) or _FAILURE.search(output):
            raise RuntimeError(f"{command} failed:\n{output[-2000:].decode(errors='replace')}")
        peak = max(peak, usage.ru_maxrss)
    return Cost(time.perf_counter() - start, peak / 1024)


def compare(contenders: Sequence[Sequence[Command]], folder: Path, repeats: int) -> list[Cost]:
    """Medians, with the contenders taking turns so that a busy machine slows all alike."""
    rounds = [[run_once(commands, folder) for commands in contenders] for _ in range(repeats)]
    return [
        Cost(*(statistics.median(figures) for figures in zip(*costs, strict=True)))
        for costs in zip(*rounds, strict=True)
    ]
