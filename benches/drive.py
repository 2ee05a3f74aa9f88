"""Times one-tick steps through `stowaway drive`, as a Python program takes them: a line out, and its answer parsed.

Usage: python3 benches/drive.py PROGRAM
"""

import json
import resource
import subprocess
import sys
import time

STEPS = 5000
RUNS = {
    "a skirmish": (["--mode", "skirmish", "--seed", "1"], "1 forward turn-left:1"),
    "a campaign, with the fighter's inputs": (["--seed", "0"], "bot fighter 1"),
}


def cpu_s() -> float:
    """Of this process, and of the children that have ended."""
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def steps_a_second(program: str, flags: list[str], line: str) -> tuple[float, float]:
    """By the clock, and by the CPU time of both sides. Each includes the start."""
    began_s, began_cpu_s = time.perf_counter(), cpu_s()
    with subprocess.Popen([program, "drive", *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        assert game.stdin and game.stdout
        answer = json.loads(game.stdout.readline())
        for _ in range(STEPS):
            game.stdin.write(f"{line}\n".encode())
            game.stdin.flush()
            answer = json.loads(game.stdout.readline())
    if (answer["tick"], answer["outcome"]) != (STEPS, "playing"):
        sys.exit(f"{flags}: the run ended early, so its steps were cheap; choose another seed")
    return STEPS / (time.perf_counter() - began_s), STEPS / (cpu_s() - began_cpu_s)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for name, (flags, line) in RUNS.items():
        rounds = sorted(steps_a_second(sys.argv[1], ["--edition", "1", *flags], line) for _ in range(5))
        by_clock, by_cpu = rounds[2]
        print(f"{name}: {by_clock:.0f} steps a second, and {by_cpu:.0f} a second of CPU")


if __name__ == "__main__":
    main()
