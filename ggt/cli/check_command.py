"""``ggt check``: run scenarios, and set what they expect beside what happened."""

import argparse
from collections.abc import Iterator

from ggt.errors import InputError
from ggt.formats.scenario_files import Scenario, load_scenarios
from ggt.game.casebook import casebook
from ggt.game.expectations import Check
from ggt.game.scenarios import check
from ggt.text.catalogue import _, ngettext


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    parser.add_argument(
        "files",
        nargs="*",
        metavar=_("FILE"),
        help=_("scenario files (default: the casebook that comes with ggt)"),
    )


def run(args: argparse.Namespace) -> int:
    """Check every scenario. The status is 1 if any fails, or if a file cannot be read."""
    if args.files:
        results = [passed for path in args.files for passed in _check_file(path)]
    else:
        results = [_check(case, _(case.title), show_all=False) for case in casebook()]
    passed, failed = results.count(True), results.count(False)
    print(
        ngettext("{n} passed", "{n} passed", passed).format(n=passed),
        ngettext("{n} failed", "{n} failed", failed).format(n=failed),
        sep=", ",
    )
    return 1 if failed else 0


def _check_file(path: str) -> Iterator[bool]:
    try:
        scenarios = load_scenarios(path)
        if not scenarios:
            raise InputError(_("{file}: holds no scenario.").format(file=path))
    except InputError as error:
        _report(False, path, [str(error)])
        yield False
    else:
        yield from (_check(written, written.title, show_all=True) for written in scenarios)


def _check(written: Scenario, title: str, show_all: bool) -> bool:
    """Run one scenario, and report what failed or, with `show_all`, everything."""
    heading = f"{written.fields.place}: {title}" if title else written.fields.place
    try:
        outcomes = check(written)
    except InputError as error:
        _report(False, heading, [str(error)])
        return False
    passed = all(outcome.met for outcome in outcomes)
    lines = [_line(outcome) for outcome in outcomes if show_all or not outcome.met]
    if show_all or not passed:
        _report(passed, heading, lines or [_("It plays through, but expects nothing.")])
    return passed


def _report(passed: bool, heading: str, lines: list[str]) -> None:
    print(_("PASSED") if passed else _("FAILED"), _printable(heading))
    for line in lines:
        print("   ", _printable(line))
    print()


def _line(outcome: Check) -> str:
    if outcome.met:
        message = _("ok     {what}: expected {expected}, got {actual}")
    else:
        message = _("WRONG  {what}: expected {expected}, got {actual}")
    return message.format(
        what=outcome.what, expected=_shown(outcome.expected), actual=_shown(outcome.actual)
    )


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return f"[{', '.join(map(str, value))}]" if isinstance(value, list) else str(value)


def _printable(text: str) -> str:
    """Keep a file's own text from steering the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
