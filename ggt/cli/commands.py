"""The commands, and the reading of a command line.

Each command is a module of this package, imported only when it is asked for, with
``configure(parser)`` to declare its arguments and ``run(args)`` to return its exit status.
"""

import argparse
import codecs
import difflib
import io
import os
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib import metadata

from ggt import interrupts
from ggt.errors import InputError
from ggt.formats.files import system_error
from ggt.shown import load
from ggt.text.catalogue import LANGUAGES, N_, _, language, using

_DEFAULT_COMMAND = "course"
_SERVERS = (_DEFAULT_COMMAND, "app")
COMMANDS = {
    "course": N_("open the course in JupyterLab (the default)"),
    "app": N_("open the same pages already running, with the code hidden"),
    "site": N_("build the course as a static site, for phones"),
    "check": N_("run scenario files, or the whole casebook"),
    "deck": N_("check a deck and print what it holds"),
    "simulate": N_("play games between bots and count the results"),
    "figures": N_("redraw the graphs and charts"),
    "refresh": N_("rerun notebooks and store outputs fit for nbval"),
}

# Python ships no translation of argparse, so our catalogue holds the texts that users meet.
_ARGPARSE_TEXTS = (
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("%(prog)s: error: %(message)s\n"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("expected one argument"),
    N_("expected at least one argument"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("not allowed with argument %s"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
)

_PLAIN_PUNCTUATION = str.maketrans({"–": "-", "—": "-", "‘": "'", "’": "'", "“": '"', "”": '"'})


def run(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status: 2 for bad input."""
    _accept_any_text()
    with _translated_argparse(), ExitStack() as stack:
        chosen, arguments = _language_parser().parse_known_args(argv)
        try:
            stack.enter_context(using(chosen.lang or language()))  # errors are in it too
            return _run(arguments)
        except InputError as error:
            return _fail(str(error))
        except BrokenPipeError:  # as in `ggt check | head`: write no more, even at exit
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 141
        except OSError as error:
            return _fail(system_error(error))


def _run(arguments: list[str]) -> int:
    if arguments and not arguments[0].startswith("-"):
        name, *arguments = arguments
        parser = _command_parser(name)
    else:
        name, parser = _DEFAULT_COMMAND, _main_parser()
    with interrupts.held():
        command = load(f"ggt.cli.{'serve' if name in _SERVERS else name}_command")
    command.configure(parser)
    status: int = command.run(parser.parse_args(arguments))
    sys.stdout.flush()
    return status


def _language_parser() -> argparse.ArgumentParser:
    """Return the parser of ``--lang``, which is read first so that the rest can be translated."""
    parser = argparse.ArgumentParser(prog="ggt", add_help=False, allow_abbrev=False)
    parser.add_argument(
        "--lang",
        metavar="|".join(LANGUAGES),
        help=_("English or Portuguese (default: your system's language)"),
    )
    return parser


def _main_parser() -> argparse.ArgumentParser:
    summaries = [f"  {name:10}{_(summary)}" for name, summary in COMMANDS.items()]
    more = _("For a command's own options: ggt COMMAND --help")
    parser = argparse.ArgumentParser(
        prog="ggt",
        usage=_("ggt [COMMAND] [options]"),
        description=_("Ghouls, Ghosts and Teenagers: an unofficial rulebook that runs."),
        epilog="\n".join([_("commands:"), *summaries, "", more]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        parents=[_language_parser()],
        allow_abbrev=False,
    )
    parser.add_argument(
        "--version",
        action="version",
        version=f"ggt {metadata.version('ggt')}",
        help=_("show the version and exit"),
    )
    return parser


def _command_parser(name: str) -> argparse.ArgumentParser:
    if name not in COMMANDS:
        if near := difflib.get_close_matches(name.lower(), COMMANDS, n=1):
            message = _("There is no command {name}. Did you mean {near}?")
            raise InputError(message.format(name=repr(name), near=repr(near[0])))
        message = _("There is no command {name}. Choose one of: {choices}.")
        raise InputError(message.format(name=repr(name), choices=", ".join(COMMANDS)))
    return argparse.ArgumentParser(
        prog=f"ggt {name}",
        description=_(COMMANDS[name]),
        parents=[_language_parser()],
        allow_abbrev=False,
    )


def _fail(message: str) -> int:
    """Print an error, and return the exit status of bad input."""
    print(f"ggt: {message}", file=sys.stderr)
    return 2


def _accept_any_text() -> None:
    """Make a terminal that lacks a character show the nearest one it has, instead of crashing."""
    codecs.register_error("ggt-nearest", _nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="ggt-nearest")


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    text = error.object[error.start : error.end].translate(_PLAIN_PUNCTUATION)
    parts = unicodedata.normalize("NFKD", text)
    letters = "".join(part for part in parts if not unicodedata.combining(part))
    return letters.encode("ascii", "replace").decode(), error.end


@contextmanager
def _translated_argparse() -> Iterator[None]:
    """Have argparse look its own texts up in our catalogue."""
    names = vars(argparse)
    original = names["_"]
    names["_"] = lambda text: _(text) if text in _ARGPARSE_TEXTS else original(text)
    try:
        yield
    finally:
        names["_"] = original
