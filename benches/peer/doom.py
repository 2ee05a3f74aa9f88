"""dsda-doom's costs, on the demos inside the two Freedoom WADs."""

from dataclasses import dataclass
from pathlib import Path
from statistics import median

from usage import measure

TICS_PER_MINUTE = 35 * 60
FRAMES = 300
# A version 1.9 demo is a header, four bytes for each tic, and a closing byte.
HEADER_BYTES, TIC_BYTES, CLOSING_BYTE = 13, 4, 0x80
# No rewind snapshots, no screen melt, one frame for each tic, and the view over the whole window.
SETTINGS = {"dsda_auto_key_frame_depth": 0, "render_wipescreen": 0, "uncapped_framerate": 0, "screenblocks": 11}


@dataclass
class Demo:
    wad: Path
    lump: bytes

    @property
    def tics(self):
        return self.lump[HEADER_BYTES::TIC_BYTES].index(CLOSING_BYTE)


def demos_in(wad):
    data = wad.read_bytes()

    def number(offset):
        return int.from_bytes(data[offset : offset + 4], "little")

    entries = range(number(8), number(8) + 16 * number(4), 16)
    named = sorted((data[entry + 8 : entry + 16], number(entry), number(entry + 4)) for entry in entries)
    return [Demo(wad, data[start : start + size]) for name, start, size in named if name.startswith(b"DEMO")]


class Doom:
    def __init__(self, home):
        self.home = home
        wads = [next(Path("/usr/share").glob(f"**/freedoom{number}.wad")) for number in (1, 2)]
        self.demos = [demo for wad in wads for demo in demos_in(wad)]
        self.drawn = demos_in(wads[1])[0]
        # Its first start builds a colour table, and keeps it.
        self.cpu_ms(self.drawn, 1, "-nodraw")

    def cpu_ms(self, demo, tics, *options):
        (self.home / "cut.lmp").write_bytes(demo.lump[: HEADER_BYTES + TIC_BYTES * tics] + bytes([CLOSING_BYTE]))
        (self.home / "doom.cfg").write_text("".join(f"{name} {value}\n" for name, value in SETTINGS.items()))
        quiet = ["-nosound", "-no_message_box", "-config", "doom.cfg"]
        usage = measure(["dsda-doom", *quiet, "-iwad", demo.wad, "-timedemo", "cut.lmp", *options], self.home)
        if f"Timed {tics} gametics" not in usage.output:
            raise SystemExit(f"dsda-doom stopped short of {tics} tics:\n{usage.output}")
        return usage.cpu_ms

    def start_and_minute_ms(self):
        starts = [self.cpu_ms(demo, 1, "-nodraw") for demo in self.demos]
        whole = sum(self.cpu_ms(demo, demo.tics, "-nodraw") for demo in self.demos)
        return median(starts), (whole - sum(starts)) * TICS_PER_MINUTE / sum(demo.tics - 1 for demo in self.demos)

    def frame_ms(self):
        video = ["-vidmode", "sw", "-geometry", "1920x1080w"]
        return (self.cpu_ms(self.drawn, FRAMES + 1, *video) - self.cpu_ms(self.drawn, 1, *video)) / FRAMES
