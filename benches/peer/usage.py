"""What a child process costs. Linux only, since it reads /proc."""

import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

# Frames are drawn, converted and copied as for a window, and shown nowhere.
NO_DEVICES = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "SDL_RENDER_DRIVER": "software"}


@dataclass
class Usage:
    cpu_ms: float
    clock_ms: float
    output: str


def start(command, home, **streams):
    variables = {**os.environ, **NO_DEVICES, "HOME": str(home), "STOWAWAY_HOME": str(home)}
    return subprocess.Popen([str(word) for word in command], cwd=home, env=variables, **streams)


def measure(command, home):
    """Runs a command to its end, which must be a success."""
    with tempfile.TemporaryFile() as printed:
        began = time.perf_counter()
        child = start(command, home, stdin=subprocess.DEVNULL, stdout=printed, stderr=printed)
        _, child.returncode, used = os.wait4(child.pid, 0)
        clock_ms = (time.perf_counter() - began) * 1000
        printed.seek(0)
        output = printed.read().decode(errors="replace")
    if child.returncode != 0:
        raise SystemExit(f"{' '.join(child.args)} failed:\n{output}")
    return Usage((used.ru_utime + used.ru_stime) * 1000, clock_ms, output)


def peak_mb(command, home, seconds):
    """The most memory that a command holds before it ends, or is ended after `seconds`.

    It is polled, because the figure that `wait4` gives includes this interpreter's.
    """
    child, peak_kb = start(command, home, stdout=subprocess.DEVNULL), 0
    deadline = time.monotonic() + seconds
    while child.poll() is None and time.monotonic() < deadline:
        for line in Path(f"/proc/{child.pid}/status").read_text().splitlines():
            if line.startswith("VmHWM:"):
                peak_kb = int(line.split()[1])
        time.sleep(0.005)
    child.terminate()
    child.wait()
    return peak_kb * 1.024 / 1000


def cpu_share(command, home, seconds):
    """The share of a core that a command uses over `seconds`, once it has had as long to settle."""
    child = start(command, home, stdout=subprocess.DEVNULL)

    def busy_ns():
        time.sleep(seconds)
        return sum(int(stat.read_text().split()[0]) for stat in Path(f"/proc/{child.pid}/task").glob("*/schedstat"))

    before, after = busy_ns(), busy_ns()
    child.terminate()
    child.wait()
    return (after - before) / 1e9 / seconds
