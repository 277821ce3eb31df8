"""Plays the example game with real keys, and checks that the sandbox gives the same path for that input.

Usage, under a display: drive_game.py GAME DIORAMA SETUP_SCRIPT
"""

import json
import math
import subprocess
import sys
from pathlib import Path

# From which tick on a key is down or up. It pushes the crate through the portal, turns, jumps and runs.
KEYS = [
    (20, "keydown", "w"), (270, "keydown", "Right"), (320, "keyup", "Right"), (330, "keydown", "space"),
    (345, "keyup", "space"), (350, "keydown", "Shift_L"), (370, "keydown", "d"), (410, "keyup", "d"),
    (420, "keyup", "w"), (420, "keyup", "Shift_L"), (430, "keydown", "s"), (470, "keyup", "s"),
]
TICKS = 520
TOLERANCE = 0.001


def play(game: str) -> list[list[float]]:
    """Each tick's move, run, jump and look, and then the feet and the eye."""
    ticks: list[list[float]] = []
    with subprocess.Popen([game, "--trace"], stdout=subprocess.PIPE, text=True) as running:
        try:
            assert running.stdout
            for line in running.stdout:
                ticks.append([float(word) for word in line.split()])
                if len(ticks) == 1:
                    subprocess.run("xdotool search --sync --name WASD windowfocus".split(), check=True)
                for tick, action, key in KEYS:
                    if tick == len(ticks):
                        subprocess.run(["xdotool", action, key], check=True)
                if len(ticks) == TICKS:
                    return ticks
        finally:
            running.kill()
    sys.exit(f"the game ended after {len(ticks)} ticks")


def replay(diorama: str, setup: str, ticks: list[list[float]]) -> list[list[float]]:
    """The feet and the eye after each tick."""
    lines = [setup]
    for right, forward, run, jump, left, up, *_ in ticks:
        lines.append(f"input move={right},{forward} run={run:.0f} jump={jump:.0f} look={left},{up}")
        lines += ["step 1", "state hero", "state camera"]
    output = subprocess.run([diorama, "--headless", "--size", "960x540", "--script", "-"],
                            input="\n".join(lines), stdout=subprocess.PIPE, text=True, check=True).stdout
    answers = [json.loads(line) for line in output.splitlines()][-4 * len(ticks):]
    return [hero["pos"] + camera["pos"] for hero, camera in zip(answers[2::4], answers[3::4])]


def main() -> None:
    game, diorama, setup = sys.argv[1:]
    ticks = play(game)
    feet = [tick[6:9] for tick in ticks]
    if not any(math.dist(before, after) > 5 for before, after in zip(feet, feet[1:])):
        sys.exit("the character never went through the portal")
    if max(y for _, y, _ in feet) < 0.3:
        sys.exit("the character never jumped")
    worst = [0.0, 0.0]
    in_sandbox = replay(diorama, Path(setup).read_text(), ticks)
    for number, (tick, right) in enumerate(zip(ticks, in_sandbox, strict=True)):
        misses = [math.dist(tick[6:9], right[:3]), math.dist(tick[9:], right[3:])]
        if max(misses) > TOLERANCE:
            sys.exit(f"after tick {number + 1} the game has {tick[6:]} and the sandbox {right}")
        worst = [max(pair) for pair in zip(worst, misses)]
    print(f"the feet are within {worst[0]:.6f} m of the sandbox's, and the eye within {worst[1]:.6f} m")


if __name__ == "__main__":
    main()
