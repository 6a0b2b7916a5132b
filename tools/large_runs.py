"""Remake the large runs that the analysis notebook reads: python tools/large_runs.py [--jobs 2].

Run it when tests/analysis/test_large_runs.py says that they are stale, then `ggt refresh` the
analysis notebook in both languages, and read its findings again.
"""

import argparse
import json

from tqdm import tqdm

from ggt.analysis import large_runs
from ggt.files.text import write_atomically


def main() -> None:
    """Play every run, and only then replace the file."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=1, help="how many processes (default: 1)")
    jobs = parser.parse_args().jobs
    planned = tqdm(list(large_runs.plan()), unit="run", disable=None)
    runs = [json.dumps(large_runs.make(arguments, jobs)) for arguments in planned]
    heading = f'{{"made_by": {json.dumps(large_runs.COMMAND)}, "runs": [\n'
    write_atomically(large_runs.PATH, heading + ",\n".join(runs) + "\n]}\n", overwrite=True)


if __name__ == "__main__":
    main()
