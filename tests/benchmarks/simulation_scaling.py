"""How `ggt simulate` scales: python tests/benchmarks/simulation_scaling.py [--games N].

It times the whole command, start-up included, with one job and with two, and compares its peak
memory at one tenth of the games and at all of them. It needs two idle cores, and Linux or macOS.
"""

import argparse
import os
import subprocess
import sys
import time
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    peak_memory: int
    output: bytes


def simulate(games, jobs):
    command = [sys.executable, "-m", "ggt", "simulate", "--json"]
    command += ["--games", str(games), "--jobs", str(jobs)]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _pid, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("ggt simulate failed")
    return Run(time.perf_counter() - start, usage.ru_maxrss, output)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    games = parser.parse_args().games
    few, one, two = simulate(games // 10, 1), simulate(games, 1), simulate(games, 2)
    print(f"{games} games of four sensible bots")
    print(f"one job:  {one.seconds:.1f} s, {games / one.seconds:.0f} games a second")
    print(f"two jobs: {two.seconds:.1f} s, {one.seconds / two.seconds:.2f} times as fast")
    print(f"the same results: {one.output == two.output}")
    print(f"peak memory at ten times the games: {one.peak_memory / few.peak_memory:.3f} times")


if __name__ == "__main__":
    main()
