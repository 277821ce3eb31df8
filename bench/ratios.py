"""Prints the table of docs/performance.md, as Markdown. Start it with scripts/bench."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DIORAMA = ROOT / "build/diorama"
SIMULATION_BENCH = ROOT / "build/bench/simulation_bench"
FRAMES_BENCH = ROOT / "build/bench/frames_bench"
STUDIO = ROOT.parent / "shared/rooms/sh3d_studio_furnished/studio.obj"
MILLION = 1_000_000
FRAME_ROWS = ("depth", "offscreen", "pairs", "light", "apartment", "building")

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
        return table_row(self.work, self.against, f"{ratio:.2f}x{verdict}", f"{self.at_most:g}x", figures,
                         self.note)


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


def memory_ratio(against: str, ours: Cost, theirs: Cost, at_most: float) -> Ratio:
    return Ratio("its peak memory", against, ours.mebibytes, theirs.mebibytes, "MiB", at_most)


@dataclass(frozen=True)
class Bench:
    folder: Path
    rounds: int

    def room(self, triangles: int) -> Path:
        file = self.folder / f"room{triangles}.obj"
        if not file.exists():
            cost_of([SIMULATION_BENCH, "write", file, str(triangles)])
        return file

    def our_picture(self, room: Path) -> Command:
        return [DIORAMA, room, "--headless", "--size", "1280x720", "--set", "render.quality=low",
                "--screenshot", self.folder / "diorama.png"]

    def f3d_picture(self, room: Path) -> Command:
        return ["f3d", room, "--resolution=1280,720", f"--output={self.folder / 'f3d.png'}"]

    def studio(self) -> Iterator[Ratio | str]:
        if not STUDIO.exists():
            yield table_row("first picture, the studio", "f3d", "skipped", "", "",
                            f"there is no {os.path.relpath(STUDIO, ROOT)}")
            return
        ours, f3d = by_turns([self.our_picture(STUDIO), self.f3d_picture(STUDIO)], self.rounds)
        yield time_ratio("first picture, the studio", "f3d", ours, f3d, 0.5)

    def picture(self) -> Iterator[Ratio]:
        room = self.room(MILLION)
        ours, f3d = by_turns([self.our_picture(room), self.f3d_picture(room)], self.rounds)
        yield time_ratio("first picture, 1M triangles", "f3d", ours, f3d, 0.8)
        yield memory_ratio("f3d", ours, f3d, 1)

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
        yield memory_ratio("1M", large, usual, 11)

    def bodies(self) -> Iterator[Ratio]:
        yield simulated("a tick of 500 bodies, portals open", "plain Bullet", 1.25, ["bodies"])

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
        yield simulated("the same among 100 bodies", "120 ticks", 1, ["seek", "600", "0", "100"])
        yield simulated("in 20 s among 20,000 items", "120 ticks", 1, ["seek", "20", "20000", "0"])

    def shot(self) -> Iterator[Ratio]:
        yield simulated("a shot and a tick, 1M triangles", "a frame at 60 Hz", 1,
                        ["shot", self.room(MILLION)])


def simulated(work: str, against: str, at_most: float, words: Command) -> Ratio:
    row = json.loads(subprocess.check_output([SIMULATION_BENCH, *words]))
    return Ratio(work, against, row["ours"], row["against"], "ms", at_most, row["note"])


ROWS: dict[str, Callable[[Bench], Iterator[Ratio | str]]] = {
    row.__name__: row for row in (Bench.studio, Bench.picture, Bench.inspect, Bench.ready, Bench.scale,
                                  Bench.bodies, Bench.walk, Bench.aim, Bench.shot, Bench.seek,
                                  Bench.edits, Bench.routes, Bench.export)}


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


def print_rows(names: Sequence[str], rounds: int) -> None:
    if (load := os.getloadavg()[0]) > 1:
        print(f"The load is {load:.1f}: other work may blur these figures.", file=sys.stderr)
    print(table_row("Work", "Against", "Ratio", "At most", "Figures", "Notes"))
    print(table_row(*["---"] * 6), flush=True)
    with tempfile.TemporaryDirectory(prefix="diorama-bench-") as folder:
        for name in names:
            for line in ROWS[name](Bench(Path(folder), rounds)) if name in ROWS else frame_rows([name]):
                print(line, flush=True)
    print(f"\n{machine()}")


def main() -> int:
    names = [*ROWS, *FRAME_ROWS]
    parser = argparse.ArgumentParser(prog="scripts/bench", description="Times Diorama beside its peers.")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(names)}; all by default")
    parser.add_argument("--rounds", type=int, default=5,
                        help="timed runs of each program in the rows that time whole processes; "
                             "scale takes half as many (default 5)")
    arguments = parser.parse_args()
    if unknown := [row for row in arguments.rows if row not in names]:
        parser.error(f"there is no row '{unknown[0]}'; the rows are {', '.join(names)}")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    try:
        print_rows(arguments.rows or names, arguments.rounds)
    except subprocess.CalledProcessError as error:
        print((error.output or b"").decode(errors="replace"), end="", file=sys.stderr)
        print(f"{' '.join(map(str, error.cmd))} ended with status {error.returncode}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
