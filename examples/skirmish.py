"""Plays a skirmish through `stowaway drive`: it explores, hacks each droid that it meets, and shoots those that hunt it.

Usage: python3 examples/skirmish.py PROGRAM [FLAGS OF DRIVE]
"""

import json
import math
import subprocess
import sys
from collections import deque
from typing import Any

Answer = dict[str, Any]
Tile = tuple[int, int]

# Floor, a door, the player, a lift, a key, a lamp and the pickups.
WALKABLE = set(".+@>k*[!fF123")
MOST_TICKS = 20 * 60 * 30
FIRING_RANGE_CM = 600


class Game:
    """A run in another process, and its latest answer."""

    def __init__(self, program: str, flags: list[str]) -> None:
        command = [program, "drive", "--mode", "skirmish", *flags]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        self.answer = self.read()

    def read(self) -> Answer:
        assert self.process.stdout
        answer: Answer = json.loads(self.process.stdout.readline() or sys.exit("stowaway has ended"))
        return sys.exit(answer["error"]) if "error" in answer else answer

    def send(self, line: str) -> Answer:
        print(line, file=self.process.stdin, flush=True)
        self.answer = self.read()
        return self.answer


def tile_of(place: Answer) -> Tile:
    return place["x_cm"] // 100, place["y_cm"] // 100


def sides(tile: Tile) -> list[Tile]:
    x, y = tile
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


def next_tile(answer: Answer, goals: set[Tile], visited: set[Tile]) -> Tile | None:
    """The first step towards the nearest goal. With none in reach, it is towards what is not charted yet."""
    left, top = answer["map_origin"]
    chart = {(left + x, top + y): glyph for y, row in enumerate(answer["map"]) for x, glyph in enumerate(row)}
    start = tile_of(answer["you"])
    first_steps: dict[Tile, Tile] = {}
    queue = deque((tile, tile) for tile in sides(start))
    while queue:
        tile, first_step = queue.popleft()
        if tile in goals:
            return first_step
        if tile not in first_steps and chart.get(tile) in WALKABLE:
            first_steps[tile] = first_step
            queue.extend((side, first_step) for side in sides(tile))
    unvisited = [tile for tile in first_steps if tile not in visited]
    edge = [tile for tile in unvisited if any(chart.get(side, " ") == " " for side in sides(tile))]
    return next((first_steps[tile] for tile in edge + unvisited), None)


def walk(you: Answer, tile: Tile) -> str:
    """Some bodies cannot move sideways, so it turns towards the tile as it goes."""
    east_cm, south_cm = tile[0] * 100 + 50 - you["x_cm"], tile[1] * 100 + 50 - you["y_cm"]
    angle = math.remainder(math.atan2(south_cm, east_cm) - math.radians(you["heading_deg"]), math.tau)
    tilts = [
        ("forward", "back", round(4 * math.cos(angle))),
        ("right", "left", round(4 * math.sin(angle))),
        ("turn-right", "turn-left", max(-4, min(4, round(6 * angle)))),
    ]
    return " ".join(f"{more if tilt > 0 else less}:{abs(tilt)}" for more, less, tilt in tilts if tilt)


def duel_move(answer: Answer) -> str:
    """It plays the card that leaves it furthest ahead. Edition 1 does not say, so there it goes by the suits."""
    duel, legal = answer["duel"], answer["legal"]
    if "move-in" in legal:
        rival: Answer = next((seen for seen in answer["contacts"] if seen["id"] == duel["opponent"]), {})
        return "move-in" if rival.get("class", 0) >= answer["you"].get("class", 0) else "recruit"

    def worth(card: Answer) -> float:
        if card.get("leaves"):
            mine, theirs = card["leaves"]
            return float(mine / 2 - theirs)
        suits_me = (card["suit"] != duel["next_suit"]) == duel["attacking"]
        return float(card["strength"]) * (1 if suits_me else 0.5)

    return f"play:{max(duel['hand'], key=worth)['slot']}" if duel["phase"] == "choosing" else "wait"


def choose(answer: Answer, visited: set[Tile]) -> str:
    if answer["duel"]:
        return f"10 {duel_move(answer)}"
    you = answer["you"]
    droids = [seen for seen in answer["contacts"] if seen.get("allegiance") not in (None, "allied")]
    hacks = [f"hack:{droid['id']}" for droid in droids if f"hack:{droid['id']}" in answer["legal"]]
    if hacks:
        return f"1 {hacks[0]}"
    goals = {tile_of(place) for place in droids + answer["objective"].get("revealed", [])}
    tile = next_tile(answer, goals, visited)
    if tile is None:
        visited.clear()
    hunters = [droid for droid in droids if droid.get("activity") == "hunting"]
    if you["in_host"] and hunters and hunters[0]["distance_cm"] < FIRING_RANGE_CM:
        attack = f"attack:{hunters[0]['id']}"
        if attack in answer["legal"] and (not you["lock"] or you["lock"]["id"] != hunters[0]["id"]):
            return f"1 {attack}"
    return f"3 {walk(you, tile) if tile else 'wait'}"


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    game = Game(sys.argv[1], sys.argv[2:])
    visited: set[Tile] = set()
    while game.answer["outcome"] == "playing" and game.answer["tick"] < MOST_TICKS:
        visited.add(tile_of(game.answer["you"]))
        game.send(choose(game.send("look"), visited))
    print(f"{game.answer['outcome']} at tick {game.answer['tick']}: {game.answer['objective']['text']}")
    # Closing its input finishes the recording.
    game.process.communicate()


if __name__ == "__main__":
    main()
