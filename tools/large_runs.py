"""Remake the large runs that notebooks 14 and 18 read: python tools/large_runs.py [--jobs 2].

Only the runs that are missing, or whose first games now end otherwise, are played. Each is stored
as it ends, so Ctrl-C loses little. Then `ggt refresh` both notebooks and reread their findings.
"""

import argparse
import json
from itertools import chain

from tqdm import tqdm

from ggt.formats.files import write_atomically
from ggt.study import large_runs, sweeps


def main() -> None:
    """Play what is stale or missing, and drop what is no longer planned."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=1, help="how many processes (default: 1)")
    parser.add_argument("--all", action="store_true", help="play every run again")
    args = parser.parse_args()
    stored, planned = large_runs.stored(), {}
    for run in tqdm(
        chain(large_runs.planned_runs(), sweeps.planned_sweeps()), unit="run", disable=None
    ):
        if run.command in planned:
            continue
        if args.all or run.command not in stored or run.samples() != stored[run.command]["samples"]:
            stored[run.command] = run.make(args.jobs)
            write(stored)
        planned[run.command] = stored[run.command]
    write(planned)


def write(runs: dict[str, dict]) -> None:
    """Store the runs, one to a line."""
    lines = ",\n".join(map(json.dumps, runs.values()))
    text = f'{{"made_by": {json.dumps(large_runs.COMMAND)}, "runs": [\n{lines}\n]}}\n'
    write_atomically(large_runs.PATH, text, overwrite=True)


if __name__ == "__main__":
    main()
