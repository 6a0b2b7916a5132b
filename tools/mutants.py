"""Measure how many small faults in the rules the casebook notices.

    python tools/mutants.py FOLDER [--count 300] [--seed 0]

The first run copies the package into FOLDER, which must not exist, and tries a sample of mutants
of the copy's ``ggt/rules``, one at a time. A later run with the same FOLDER keeps those rules and
that sample, copies the rest anew, cases included, and tries only the mutants still alive.

A mutant flips a comparison, a condition, a Boolean or a sign, swaps ``and`` and ``or``, adds one
to a number, returns None, or drops a statement. It is killed if a case fails, crashes or hangs.
"""

import argparse
import ast
import copy
import json
import random
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent / "ggt"
ALIVE = ("untried", "survived")

#: Counts processor time, so that a busy machine cannot make a mutant look as if it hung.
RUNNER = """
import os, sys, threading, time

def watch():
    while time.process_time() < float(sys.argv[1]):
        time.sleep(0.2)
    os._exit(4)

threading.Thread(target=watch, daemon=True).start()
from ggt.game.casebook import casebook
from ggt.game.scenarios import check

if not all(outcome.met for case in casebook() for outcome in check(case)):
    sys.exit(3)
print(time.process_time())
"""
FATES = {0: "survived", 1: "crashed", 3: "failed", 4: "hung"}

_PAIRS = [
    (ast.Eq, ast.NotEq),
    (ast.Is, ast.IsNot),
    (ast.In, ast.NotIn),
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.And, ast.Or),
    (ast.Add, ast.Sub),
]
OPPOSITES = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}


@dataclass
class Mutant:
    """One change to one file: the bytes from `start` to `end` become `new`."""

    file: str
    line: int
    start: int
    end: int
    old: str
    new: str
    fate: str = "untried"


def _nodes(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes that run, which leaves out annotations, decorators and assertions."""
    if isinstance(node, ast.Assert | ast.JoinedStr):
        return
    yield node
    for name, value in ast.iter_fields(node):
        if name not in ("annotation", "returns", "decorator_list"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _nodes(child)


def _changes(node: ast.AST) -> Iterator[tuple[ast.expr | ast.stmt, str]]:
    """The ways to spoil a node, each as the part to replace and its new text."""
    match node:
        case ast.Compare(ops=operators):
            for index, operator in enumerate(operators):
                changed = copy.deepcopy(node)
                changed.ops[index] = OPPOSITES[type(operator)]()
                yield node, f"({ast.unparse(changed)})"
        case ast.BoolOp(op=operator) | ast.BinOp(op=operator) if type(operator) in OPPOSITES:
            swapped = copy.deepcopy(node)
            swapped.op = OPPOSITES[type(operator)]()
            yield node, f"({ast.unparse(swapped)})"
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield node, f"({ast.unparse(operand)})"
        case ast.If(test=test) | ast.IfExp(test=test):
            if not isinstance(test, ast.Compare | ast.UnaryOp):
                yield test, f"(not ({ast.unparse(test)}))"
        case ast.Constant(value=bool(value)):
            yield node, str(not value)
        case ast.Constant(value=int(value)):
            yield node, str(value + 1)
        case ast.Return(value=value) if value and not isinstance(value, ast.Constant):
            yield node, "return None"
        case ast.Expr(value=ast.Call()) | ast.AugAssign() | ast.Delete():
            yield node, "pass"
        case ast.Assign(targets=[ast.Attribute() | ast.Subscript(), *_]):
            yield node, "pass"


def mutants_of(path: Path) -> Iterator[Mutant]:
    """Every mutant of one file."""
    source = path.read_bytes()
    starts = [0]
    for line in source.splitlines(keepends=True):
        starts.append(starts[-1] + len(line))
    for node in _nodes(ast.parse(source)):
        for part, new in _changes(node):
            start = starts[part.lineno - 1] + part.col_offset
            end = starts[part.end_lineno - 1] + part.end_col_offset
            yield Mutant(path.name, part.lineno, start, end, ast.unparse(part), new)


def run_casebook(folder: Path, seconds: float) -> subprocess.CompletedProcess[bytes]:
    """Run the copy's cases up to the first that fails."""
    command = [sys.executable, "-B", "-c", RUNNER, str(seconds)]
    return subprocess.run(command, cwd=folder, capture_output=True, check=False)


def fate_of(mutant: Mutant, folder: Path, seconds: float) -> str:
    """Put a mutant into the copy, run the cases, and take it out again."""
    path = folder / "ggt" / "rules" / mutant.file
    source = path.read_bytes()
    path.write_bytes(source[: mutant.start] + mutant.new.encode() + source[mutant.end :])
    try:
        return FATES.get(run_casebook(folder, seconds).returncode, "untried")
    finally:
        path.write_bytes(source)


def prepare(folder: Path, count: int, seed: int) -> list[Mutant]:
    """Make the copy and draw the sample or, if that was done before, renew all but the rules."""
    record = folder / "mutants.json"
    if record.exists():
        shutil.rmtree(folder / "ggt" / "data" / "cases")
        kept = shutil.ignore_patterns("__pycache__", "rules")
        shutil.copytree(PACKAGE, folder / "ggt", ignore=kept, dirs_exist_ok=True)
        return [Mutant(**it) for it in json.loads(record.read_text(encoding="utf-8"))]
    if folder.exists():
        sys.exit(f"{folder} is in the way: name a new folder, or that of an earlier run.")
    shutil.copytree(PACKAGE, folder / "ggt", ignore=shutil.ignore_patterns("__pycache__"))
    paths = sorted((folder / "ggt" / "rules").glob("*.py"))
    every = [mutant for path in paths for mutant in mutants_of(path)]
    sample = random.Random(seed).sample(every, min(count, len(every)))
    print(f"{len(sample)} mutants drawn from {len(every)}")
    save(sample, folder)
    return sample


def save(mutants: list[Mutant], folder: Path) -> None:
    """Record the sample, and what has become of each mutant."""
    text = json.dumps([asdict(mutant) for mutant in mutants], indent=1)
    (folder / "mutants.json").write_text(text, encoding="utf-8")


def main() -> None:
    """Try the mutants that are alive, and list those that stay so."""
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    mutants = prepare(args.folder, args.count, args.seed)
    baseline = run_casebook(args.folder, 600)
    if baseline.returncode:
        sys.exit("The casebook fails with no mutant in it, so there is nothing to measure.")
    for mutant in mutants:
        if mutant.fate in ALIVE:
            mutant.fate = fate_of(mutant, args.folder, 5 * float(baseline.stdout))
            save(mutants, args.folder)

    alive = [mutant for mutant in mutants if mutant.fate in ALIVE]
    for mutant in sorted(alive, key=lambda it: (it.file, it.line)):
        print(f"{mutant.file}:{mutant.line}: {mutant.old}  ->  {mutant.new}")
    killed, fates = len(mutants) - len(alive), Counter(mutant.fate for mutant in mutants)
    print(f"{killed} of {len(mutants)} killed ({killed / len(mutants):.1%}): {dict(fates)}")


if __name__ == "__main__":
    main()
