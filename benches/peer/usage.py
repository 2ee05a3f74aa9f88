"""What a child process costs. Linux only, since it reads /proc."""

import os
import signal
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


def start(command, home, devices=NO_DEVICES, **streams):
    variables = {**os.environ, **devices, "HOME": str(home), "STOWAWAY_HOME": str(home)}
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


def status(child, field):
    lines = Path(f"/proc/{child.pid}/status").read_text().splitlines()
    return next((line.split()[1] for line in lines if line.startswith(f"{field}:")), "0")


def launch_ms(command, home):
    """The CPU up to the first frame, and to leave: SDL catches SIGTERM as it starts, and the loop then turns once."""
    child = start(command, home, stdout=subprocess.DEVNULL)
    while not int(status(child, "SigCgt"), 16) >> (signal.SIGTERM - 1) & 1:
        time.sleep(0.001)
    os.kill(child.pid, signal.SIGTERM)
    _, child.returncode, used = os.wait4(child.pid, 0)
    return (used.ru_utime + used.ru_stime) * 1000


def peak_mb(command, home):
    """The most memory that a command holds, and what it prints, which must fit in a pipe.

    It is polled, because the figure that `wait4` gives includes this interpreter's.
    """
    child, peak_kb = start(command, home, stdout=subprocess.PIPE), 0
    while child.poll() is None:
        peak_kb = max(peak_kb, int(status(child, "VmHWM")))
        time.sleep(0.02)
    return peak_kb * 1.024 / 1000, child.communicate()[0]


def cpu_share(command, home, seconds):
    return settled_share(start(command, home, stdout=subprocess.DEVNULL), seconds)


def hidden_cpu_share(command, home, seconds):
    """Only a real window can be hidden, so this one gets an X server."""
    server = subprocess.Popen("Xvfb -displayfd 1 -nolisten tcp -noreset".split(), stdout=subprocess.PIPE, text=True)
    try:
        devices = {"DISPLAY": f":{server.stdout.readline().strip()}", "SDL_AUDIODRIVER": "dummy"}
        child = start(command, home, devices, stdout=subprocess.DEVNULL)
        time.sleep(seconds)
        start("xdotool search --sync --onlyvisible --name Stowaway windowunmap".split(), home, devices).wait()
        return settled_share(child, seconds)
    finally:
        server.terminate()
        server.wait()


def settled_share(child, seconds):
    """The share of a core that it uses over `seconds`, once it has had as long to settle. It is then ended."""

    def busy_ns():
        time.sleep(seconds)
        return sum(int(stat.read_text().split()[0]) for stat in Path(f"/proc/{child.pid}/task").glob("*/schedstat"))

    before, after = busy_ns(), busy_ns()
    child.terminate()
    child.wait()
    return (after - before) / 1e9 / seconds
