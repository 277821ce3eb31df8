"""Prints the table of docs/performance.md, as Markdown. Start it with scripts/bench."""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from inspect import isgeneratorfunction
from pathlib import Path

from textured_room import write_textured_room

ROOT = Path(__file__).resolve().parent.parent
DIORAMA = ROOT / "build/diorama"
SIMULATION_BENCH = ROOT / "build/bench/simulation_bench"
FRAMES_BENCH = ROOT / "build/bench/frames_bench"
STUDIO = ROOT.parent / "shared/rooms/sh3d_studio_furnished/studio.obj"
MILLION = 1_000_000
FRAME_ROWS = ("depth", "offscreen", "pairs", "light", "building")
RELEASE = "aff6886"
PICTURE_OPTIONS = ("--headless", "--size", "1280x720", "--set", "render.quality=low")
# Across the room, along it, at a wall from 3 m, and down at a corner.
SCAN_CAMERAS = ("at=0.6,1.6,0.6 look=8,1,6", "at=7,1.6,3 look=0,1.2,3", "at=4,1.6,3 look=4,1.4,6",
                "at=3,2.2,3 look=0,0,0")
CAMERA_LEGS = ("move=0,1 look=35,0", "move=0.5,1 look=-50,0", "move=0,1 look=20,0 run=1",
               "move=-0.4,1 look=-30,0 run=0")
LEG_TICKS = 200

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    seconds: float
    processor_seconds: float
    mebibytes: float


@dataclass(frozen=True)
class Ratio:
    work: str
    against: str
    ours: float
    theirs: float
    unit: str
    at_most: float
    note: str = ""

    def __str__(self) -> str:
        ratio = self.ours / self.theirs
        verdict = "" if ratio <= self.at_most else ", **missed**"
        figures = f"{figure(self.ours)} / {figure(self.theirs)} {self.unit}"
        aim = "no aim" if self.at_most == math.inf else f"{self.at_most:g}x"
        return table_row(self.work, self.against, f"{ratio:.2f}x{verdict}", aim, figures, self.note)


def figure(value: float) -> str:
    return f"{value:.0f}" if value >= 1000 else f"{value:.3g}"


def table_row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def cost_of(command: Command) -> Cost:
    """From the start of the process to its end."""
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log) as process:
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            log.seek(0)
            raise subprocess.CalledProcessError(process.returncode, command, log.read())
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def by_turns(commands: Sequence[Command], rounds: int) -> list[Cost]:
    """The median cost of each. A first round fills the caches of files and shaders, and is left out."""
    runs = [[cost_of(command) for command in commands] for _ in range(rounds + 1)][1:]
    return [Cost(statistics.median(cost.seconds for cost in costs),
                 statistics.median(cost.processor_seconds for cost in costs),
                 statistics.median(cost.mebibytes for cost in costs)) for costs in zip(*runs)]


def time_ratio(work: str, against: str, ours: Cost, theirs: Cost, at_most: float) -> Ratio:
    return Ratio(work, against, ours.seconds, theirs.seconds, "s", at_most,
                 f"processor time {ours.processor_seconds:.2f} / {theirs.processor_seconds:.2f} s")


def memory_ratio(work: str, against: str, ours: Cost, theirs: Cost, at_most: float) -> Ratio:
    return Ratio(work, against, ours.mebibytes, theirs.mebibytes, "MiB", at_most)


def skipped(work: str, against: str, why: str) -> str:
    return table_row(work, against, "skipped", "", "", why)


def build_release() -> Path | None:
    """The released program, built once from the history. None where the checkout lacks that."""
    source = ROOT / "build/released"
    if (source / "build/diorama").exists():
        return source / "build/diorama"
    try:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return None
    print(f"Building {RELEASE} in build/released, which takes some minutes.", file=sys.stderr)
    source.mkdir(parents=True, exist_ok=True)
    subprocess.run(["tar", "x"], cwd=source, input=archive, check=True)
    for step in (["--preset", "release", "-DDIORAMA_TESTS=OFF"],
                 ["--build", "--preset", "release", "--target", "diorama"]):
        subprocess.run(["cmake", *step], cwd=source, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=True)
    return source / "build/diorama"


def ask(process: "subprocess.Popen[str]", line: str) -> dict[str, float]:
    """Runs one command in a program that follows its standard input."""
    assert process.stdin and process.stdout
    print(line, file=process.stdin, flush=True)
    answer = process.stdout.readline()
    reply: dict[str, float] = json.loads(answer or "{}")
    if not reply.get("ok"):
        raise subprocess.CalledProcessError(1, [str(process.args), line], answer.encode())
    return reply


def frames_by_turns(commands: Sequence[Command], cameras: Sequence[str],
                    rounds: int) -> list[tuple[float, float]]:
    """For each program, its milliseconds and triangles a frame: the mean over the cameras of the median."""
    results = []
    with ExitStack() as stack:
        processes = [
            stack.enter_context(subprocess.Popen([*command, *PICTURE_OPTIONS, "--script", "-"], text=True,
                                                 stdin=subprocess.PIPE, stdout=subprocess.PIPE))
            for command in commands]
        for camera in cameras or [""]:
            for process in processes:
                if camera:
                    ask(process, f"camera {camera}")
                ask(process, "render 2")  # The first frames upload, bake, simplify and compile.
            turns = [[ask(process, "render") for process in processes] for _ in range(rounds)]
            results.append([(statistics.median(reply["ms"] for reply in replies), replies[0]["triangles"])
                            for replies in zip(*turns)])
    return [(statistics.mean(ms for ms, _ in each), statistics.mean(count for _, count in each))
            for each in zip(*results)]


@dataclass(frozen=True)
class Bench:
    folder: Path
    rounds: int
    released: Path | None

    def room(self, triangles: int) -> Path:
        file = self.folder / f"room{triangles}.obj"
        if not file.exists():
            cost_of([SIMULATION_BENCH, "write", file, str(triangles)])
        return file

    def our_picture(self, room: Path) -> Command:
        return [DIORAMA, room, *PICTURE_OPTIONS, "--screenshot", self.folder / "diorama.png"]

    def f3d_picture(self, room: Path) -> Command:
        return ["f3d", room, "--resolution=1280,720", f"--output={self.folder / 'f3d.png'}"]

    def studio(self) -> Iterator[Ratio | str]:
        if not STUDIO.exists():
            yield skipped("first picture, the studio", "f3d", f"there is no {os.path.relpath(STUDIO, ROOT)}")
            return
        ours, f3d = by_turns([self.our_picture(STUDIO), self.f3d_picture(STUDIO)], self.rounds)
        yield time_ratio("first picture, the studio", "f3d", ours, f3d, 0.5)

    def picture(self) -> Iterator[Ratio]:
        room = self.room(MILLION)
        ours, f3d = by_turns([self.our_picture(room), self.f3d_picture(room)], self.rounds)
        yield time_ratio("first picture, 1M triangles", "f3d", ours, f3d, 0.8)
        yield memory_ratio("peak memory, 1M triangles", "f3d", ours, f3d, 1)

    def glb(self) -> Iterator[Ratio]:
        room = self.folder / "room.glb"
        cost_of(["assimp", "export", self.room(MILLION), room, "-fglb2", "-jiv"])
        ours, f3d = by_turns([self.our_picture(room), self.f3d_picture(room)], self.rounds)
        yield time_ratio("first picture, a GLB of 1M triangles", "f3d", ours, f3d, 0.5)

    def textures(self) -> Iterator[Ratio]:
        count, side = 200, 1024
        room = write_textured_room(self.folder / "textured", count, side)
        bare = cost_of(self.our_picture(write_textured_room(self.folder / "bare", count, 4))).mebibytes
        script = self.folder / "reload.txt"
        script.write_text(f'render\nload "{room}"\n')
        runs: dict[str, Command] = {f"memory for {count} textures of {side}²": [],
                                    "memory for those textures, with a reload": ["--script", script]}
        for work, more in runs.items():
            peak = cost_of([*self.our_picture(room), *more]).mebibytes
            yield Ratio(work, "their pixels at four bytes", peak - bare, count * side * side * 4 / 2**20,
                        "MiB", 1.5, f"the whole process takes {bare:.0f} MiB more")

    def against_release(self, work: str, room: Command, cameras: Sequence[str],
                        at_most: float) -> Ratio | str:
        released = self.released or build_release()
        if not released:
            return skipped(work, "released", f"the history lacks commit {RELEASE}; see --released")
        ours, theirs = frames_by_turns([[DIORAMA, *room], [released, *room]], cameras,
                                       4 * self.rounds // max(len(cameras), 1) + 1)
        return Ratio(work, "released", ours[0], theirs[0], "ms", at_most,
                     f"{ours[1]:.0f} / {theirs[1]:.0f} triangles")

    def apartment(self) -> Iterator[Ratio | str]:
        yield self.against_release("a frame: the apartment at low", [], [], 0.7)

    def scan(self) -> Iterator[Ratio | str]:
        yield self.against_release("a frame: inside a scan of 1M triangles", [self.room(MILLION)],
                                   SCAN_CAMERAS, 0.25)

    def inspect(self) -> Iterator[Ratio]:
        room = self.room(MILLION)
        ours, assimp = by_turns([[DIORAMA, "inspect", room], ["assimp", "info", room, "-r"]], self.rounds)
        yield time_ratio("inspect, 1M triangles", "assimp info -r", ours, assimp, 0.6)

    def ready(self) -> Iterator[Ratio]:
        picture = self.our_picture(self.room(MILLION))
        script = self.folder / "first_step.txt"
        script.write_text("input move=0,1\nstep\n")
        walking, standing = by_turns([[*picture, "--mode", "follow", "--script", script], picture],
                                     self.rounds)
        yield time_ratio("ready to walk in, 1M triangles", "our first picture", walking, standing, 2)

    def scale(self) -> Iterator[Ratio]:
        loads: list[Command] = [[DIORAMA, self.room(size), "--headless"] for size in (10 * MILLION, MILLION)]
        large, usual = by_turns(loads, (self.rounds + 1) // 2)
        yield time_ratio("loading 10M triangles", "1M", large, usual, 11)
        yield memory_ratio("peak memory, 10M triangles", "1M", large, usual, 11)

    def bodies(self) -> Iterator[Ratio]:
        yield simulated("a tick of 500 bodies, portals open", "plain Bullet", 1.25, ["bodies"])
        yield simulated("a tick of 50 barrels in a heap", "plain Bullet", math.inf, ["barrels"])

    def crowds(self) -> Iterator[Ratio]:
        yield simulated("a tick of 2,000 bodies, spread out", "200", 12, ["spread"])
        yield simulated("a tick of 2,000 bodies in a pile", "200", 12, ["pile"])

    def camera(self) -> Iterator[Ratio | str]:
        released = self.released or build_release()
        if not released:
            yield skipped("a tick of the camera", "released", f"the history lacks commit {RELEASE}")
            return
        script, counts = self.folder / "walk.txt", self.folder / "callgrind.out"
        script.write_text("".join(f"input {leg}\nstep {LEG_TICKS}\n" for leg in CAMERA_LEGS))
        thousands = []
        for program in (DIORAMA, released):
            cost_of(["valgrind", "--tool=callgrind", f"--callgrind-out-file={counts}",
                     "--toggle-collect=*FollowMode::after_physics*",
                     program, "--headless", "--mode", "follow", "--script", script])
            total = int(counts.read_text().rpartition("totals:")[2])
            thousands.append(total / 1000 / LEG_TICKS / len(CAMERA_LEGS))
        yield Ratio("a tick of the camera", "released", thousands[0], thousands[1], "k instructions", 2)

    def walk(self) -> Iterator[Ratio]:
        yield simulated("a tick of walking, 1M triangles", "10,000", 3,
                        ["walk", self.room(MILLION), self.room(10_000)])

    def aim(self) -> Iterator[Ratio]:
        yield simulated("aim among 2,000 items", "among 20", 2, ["aim"])

    def edits(self) -> Iterator[Ratio]:
        yield simulated("placing 3,000 items", "300", 12, ["place"])
        yield simulated("adding 3,000 boxes", "300", 12, ["box"])
        yield simulated("building 1,000 walls", "100", 12, ["wall"])
        yield simulated("one undo among 20,000 items", "among 2,000", 2, ["undo"])

    def routes(self) -> Iterator[Ratio]:
        yield simulated("routes on 20 storeys", "2", 11, ["routes"])
        yield simulated("routes after one edit", "the first run", 0.1, ["reroutes"])

    def export(self) -> Iterator[Ratio]:
        levels = {items: self.folder / f"items{items}.json" for items in (20_000, 2_000)}
        for items, level in levels.items():
            cost_of([SIMULATION_BENCH, "furnish", level, str(items)])
        loaded = [cost_of([DIORAMA, level, "--headless"]).mebibytes for level in levels.values()]
        script = self.folder / "export.txt"
        for ending in ("obj", "glb"):
            script.write_text(f"export {self.folder / 'items'}.{ending}\n")
            large, usual = (cost_of([DIORAMA, level, "--headless", "--script", script])
                            for level in levels.values())
            yield Ratio(f"memory to export 20,000 items as {ending.upper()}", "2,000", large.mebibytes,
                        usual.mebibytes, "MiB", 3,
                        f"the whole process; {loaded[0]:.0f} / {loaded[1]:.0f} MiB without the export")

    def seek(self) -> Iterator[Ratio]:
        yield simulated("one tick back after ten minutes", "after one", 1.5, ["rewind"])
        yield simulated("the slowest seek in ten minutes", "120 ticks", 1, ["seek", "600", "0", "0"])
        yield simulated("the slowest seek in ten minutes, 100 bodies", "120 ticks", 1,
                        ["seek", "600", "0", "100"])
        yield simulated("the slowest seek in 20 s, 20,000 items", "120 ticks", 1,
                        ["seek", "20", "20000", "0"])

    def shot(self) -> Iterator[Ratio]:
        yield simulated("a portal shot and a tick, 1M triangles", "a frame at 60 Hz", 1,
                        ["shot", self.room(MILLION)])


def simulated(work: str, against: str, at_most: float, words: Command) -> Ratio:
    row = json.loads(subprocess.check_output([SIMULATION_BENCH, *words]))
    return Ratio(work, against, row["ours"], row["against"], "ms", at_most, row["note"])


# Each method of Bench that yields lines is a row.
ROWS: dict[str, Callable[[Bench], Iterator[Ratio | str]]] = {
    name: row for name, row in vars(Bench).items() if isgeneratorfunction(row)}


def frame_rows(names: Sequence[str]) -> Iterator[Ratio]:
    for line in subprocess.check_output([FRAMES_BENCH, *names]).splitlines():
        row = json.loads(line)
        yield Ratio(f"a frame: {row['work']}", row["against"], row["ours"], row["theirs"], "ms",
                    row["at_most"], row["note"])


def machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    name = next((line.partition(": ")[2] for line in lines if line.startswith("model name")), "a processor")
    device = subprocess.check_output([FRAMES_BENCH, "--device"], text=True).strip()
    return f"Measured on {name}, {len(os.sched_getaffinity(0))} cores; OpenGL is {device}."


def print_rows(names: Sequence[str], rounds: int, released: Path | None) -> None:
    if (load := os.getloadavg()[0]) > 1:
        print(f"The load is {load:.1f}: other work may blur these figures.", file=sys.stderr)
    print(table_row("Work", "Against", "Ratio", "At most", "Figures", "Notes"))
    print(table_row(*["---"] * 6), flush=True)
    with tempfile.TemporaryDirectory(prefix="diorama-bench-") as folder:
        bench = Bench(Path(folder), rounds, released)
        for name in names:
            for line in ROWS[name](bench) if name in ROWS else frame_rows([name]):
                print(line, flush=True)
    print(f"\n{machine()}")


def main() -> int:
    names = [*ROWS, *FRAME_ROWS]
    parser = argparse.ArgumentParser(prog="scripts/bench", description="Times Diorama beside its peers.")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(names)}; all by default")
    parser.add_argument("--rounds", type=int, default=5,
                        help="timed runs of each program in the rows that time whole processes; "
                             "scale takes half as many (default 5)")
    parser.add_argument("--released", type=Path, metavar="PROGRAM",
                        default=os.environ.get("DIORAMA_RELEASED"),
                        help=f"a diorama built from commit {RELEASE}; DIORAMA_RELEASED names one too. "
                             "By default it is built once in build/released")
    arguments = parser.parse_args()
    if unknown := [row for row in arguments.rows if row not in names]:
        parser.error(f"there is no row '{unknown[0]}'; the rows are {', '.join(names)}")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    released = arguments.released and arguments.released.resolve()
    if released and not (released.is_file() and os.access(released, os.X_OK)):
        parser.error(f"{released} is not a program")
    try:
        print_rows(arguments.rows or names, arguments.rounds, released)
    except subprocess.CalledProcessError as error:
        print((error.output or b"").decode(errors="replace"), end="", file=sys.stderr)
        print(f"{' '.join(map(str, error.cmd))} ended with status {error.returncode}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
