"""Prints the speed table. `scripts/speed` runs it: table.py PROGRAM [ROUNDS]"""

import json
import os
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from doom import Doom
from usage import cpu_share, hidden_cpu_share, launch_ms, measure, peak_mb

GOLDEN = Path(__file__).resolve().parents[2] / "replays" / "golden"
RELEASED_RUNS = GOLDEN.parent / "editions" / "1" / "runs"
TICKS_PER_MINUTE = 30 * 60
CAMPAIGN_SEEDS = range(8)
CAMPAIGN_FRAMES = 3000
FIGHT_FRAMES = 3000
LARGE_FRAMES = 400
# Under these rules the monkey outlasts a crowd that it hardly thins.
LASTING = [
    ("chassis.ron", "integrity: 22,", "integrity: 30000,"),
    ("tuning.ron", "damage_taken_pct: 100", "damage_taken_pct: 0"),
    ("tuning.ron", "module_share_pct: 25", "module_share_pct: 0"),
    ("tuning.ron", "lost_brain_pct: 30", "lost_brain_pct: 0"),
    ("tuning.ron", "upkeep_kw: 1", "upkeep_kw: 0"),
]


class Stowaway:
    def __init__(self, program, release, home):
        self.program, self.release, self.home = program, release, home
        (home / "campaigns").mkdir()
        self.campaign_ticks = sum(
            self.record(f"campaigns/{style}-{seed}", "--seed", seed, "--style", style)
            for style in ("fighter", "sneak")
            for seed in CAMPAIGN_SEEDS
        )
        self.run("rules", "--out", "lasting")
        for name, old, new in LASTING:
            path = home / "lasting" / name
            if old not in path.read_text():
                raise SystemExit(f"{name} no longer says `{old}`; mend benches/peer/table.py")
            path.write_text(path.read_text().replace(old, new))
        self.ticks = {}
        for name, size, droids, minutes in [("crowd", 100, 150, 2), ("long", 100, 150, 20), ("horde", 256, 1500, 2)]:
            setup = ["--seed", 1, "--style", "monkey", "--size", size, "--droids", droids, "--rules", "lasting", "--max-ticks"]
            self.ticks[name] = self.record(name, *setup, minutes * TICKS_PER_MINUTE)
            if self.ticks[name] < minutes * TICKS_PER_MINUTE:
                raise SystemExit(f"the monkey fell at tick {self.ticks[name]} of `{name}`; mend LASTING")
            self.record(f"{name}-start", *setup, 1)

    def run(self, *words):
        return measure([self.program, *words], self.home)

    def record(self, name, *setup):
        return json.loads(self.run("bot", "--json", "--out", f"{name}.stow", *setup).output)["ticks"]

    def skirmish_minute_ms(self, name):
        whole, start = (self.run("verify", f"{file}.stow").cpu_ms for file in (name, f"{name}-start"))
        return (whole - start) * TICKS_PER_MINUTE / (self.ticks[name] - 1)

    def frames(self, name, size, *limit):
        """The CPU for each frame but the first, and `timedemo`'s own figures with the time by the clock."""
        timedemo = ["timedemo", "--json", GOLDEN / f"{name}.stow", "--size", size]
        whole, first = self.run(*timedemo, *limit), self.run(*timedemo, "--frames", 1)
        figures = json.loads(whole.output)
        figures["clock_ms"] = (whole.clock_ms - first.clock_ms) / (figures["frames"] - 1)
        return (whole.cpu_ms - first.cpu_ms) / (figures["frames"] - 1), figures

    def in_window(self, gauge, seconds, *words):
        return gauge([self.program, *words], self.home, seconds)


def one_round(ours, doom):
    """Yields what was measured, its figure, what that is compared with, the unit, and the target for the ratio."""
    start_ms, minute_ms = doom.start_and_minute_ms()
    if ours.release:
        words = ["verify", RELEASED_RUNS, "--jobs", 1]
        now, then = (measure([program, *words], ours.home) for program in (ours.program, ours.release))
        yield "`verify` of edition 1's frozen runs; by its release", now.cpu_ms, then.cpu_ms, "ms", "≤ 1"
    one, two = (ours.run("verify", "campaigns", "--jobs", jobs) for jobs in (1, 2))
    campaign_ms = one.cpu_ms * TICKS_PER_MINUTE / ours.campaign_ticks
    yield "A game minute of `verify` on bots' campaigns; Doom's", campaign_ms, minute_ms, "ms", "≤ 0.5"
    crowd_ms, long_ms, horde_ms = map(ours.skirmish_minute_ms, ("crowd", "long", "horde"))
    yield "A game minute of 150 droids on 100×100; Doom's", crowd_ms, minute_ms, "ms", "≤ 1"
    yield "1,500 droids on 256×256; those 150", horde_ms, crowd_ms, "ms", "≤ 12"
    lengths_ms = [ms * ours.ticks[name] / TICKS_PER_MINUTE for ms, name in [(long_ms, "long"), (crowd_ms, "crowd")]]
    yield f"{ours.ticks['long']:,} ticks of the 150; the first {ours.ticks['crowd']:,}", *lengths_ms, "ms", "≤ 11"
    yield "The campaigns on one core; on two, by the clock", one.clock_ms, two.clock_ms, "ms", "≥ 1.8"

    doom_ms = doom.frame_ms()
    frame_ms, _ = ours.frames("campaign_fighter", "1920x1080", "--frames", CAMPAIGN_FRAMES)
    fight_ms, fight = ours.frames("brawl", "1920x1080", "--frames", FIGHT_FRAMES)
    yield "A 1920×1080 frame of a campaign; Doom's", frame_ms, doom_ms, "ms", "≤ 0.7"
    yield "One of a fight with 40 droids; Doom's", fight_ms, doom_ms, "ms", "≤ 0.9"
    _, shared = ours.frames("brawl", "1920x1080", "--frames", FIGHT_FRAMES, "--threads", 2)
    yield "That on two threads, by the clock; Doom's", shared["clock_ms"], doom_ms, "ms", "≤ 0.6"
    yield "That fight's 99th percentile; its median", fight["frame_ms_p99"], fight["frame_ms_median"], "ms", "≤ 2"
    sizes_ms = [ours.frames("brawl", size, "--frames", LARGE_FRAMES)[0] for size in ("3840x2160", "1920x1080")]
    yield "Its start at 3840×2160; at 1920×1080", *sizes_ms, "ms", "≤ 4.5"

    deck_ms = median(ours.run("map", "--seed", seed, "--size", 100).cpu_ms for seed in range(9))
    yield "`map` of a 100×100 diggers deck; Doom's start", deck_ms, start_ms, "ms", "≤ 1"
    yield "Launch to the title's first frame; Doom's start", launch_ms([ours.program], ours.home), start_ms, "ms", "≤ 10"
    frozen = ours.in_window(cpu_share, 3, "play", "--mode", "campaign", "--seed", 0)
    moving = ours.in_window(cpu_share, 3, "watch", GOLDEN / "campaign_fighter.stow")
    yield "A core's share with time frozen; in motion", frozen * 100, moving * 100, "%", "< 0.2"
    hidden = ours.in_window(hidden_cpu_share, 3, "watch", GOLDEN / "campaign_fighter.stow")
    yield "With the window hidden; in motion", hidden * 100, moving * 100, "%", "near 0"


def main(program, rounds=5):
    with tempfile.TemporaryDirectory() as folder:
        release = Path(os.environ["RELEASED"]).resolve() if "RELEASED" in os.environ else None
        ours, doom = Stowaway(Path(program).resolve(), release, Path(folder)), Doom(Path(folder))
        rows = defaultdict(list)
        for _ in range(int(rounds)):
            for what, first, second, unit, target in one_round(ours, doom):
                rows[what, unit, target].append((first, second, first / second))
        print("| What; compared with | Figures | Ratio (range) | Target |\n|---|---|---|---|")
        for (what, unit, target), samples in rows.items():
            firsts, seconds, ratios = zip(*samples, strict=True)
            figures = f"{median(firsts):.1f}; {median(seconds):.1f} {unit}"
            print(f"| {what} | {figures} | {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f}) | {target} |")
        timedemo = [ours.program, "timedemo", "--json", GOLDEN / "campaign_fighter.stow", "--threads", 2]
        playing_mb, printed = peak_mb(timedemo, ours.home)
        median_ms, worst_ms = (json.loads(printed)[key] for key in ("frame_ms_median", "frame_ms_worst"))
        figures = f"{worst_ms:.1f}; {median_ms:.1f} ms | {worst_ms / median_ms:.2f} (once)"
        print(f"| The worst frame of a whole campaign on two threads; its median | {figures} | ≤ 4 |")
        verifying_mb, _ = peak_mb([ours.program, "verify", "campaigns"], ours.home)
        print(f"\nMemory peaks at {playing_mb:.0f} MB over that campaign, and {verifying_mb:.0f} MB in `verify`.")
        stored_bytes = sum(file.stat().st_size for file in (ours.home / "campaigns").iterdir())
        print(f"The campaigns take {stored_bytes * TICKS_PER_MINUTE / ours.campaign_ticks:.0f} bytes a game minute.")


if __name__ == "__main__":
    main(*sys.argv[1:])
