"""``ggt app``: the course already running, with the code hidden."""

import argparse

from ggt.cli import serving


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    serving.add_options(parser, port=8866)


def run(args: argparse.Namespace) -> int:
    """Serve the reader's copy of the course until Ctrl-C."""
    site = serving.prepare(args)
    from ggt.cli.app_server import AppServer  # slow to import, and --help does not need it

    AppServer(site).serve()
    return 0
