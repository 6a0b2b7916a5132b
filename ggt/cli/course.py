"""``ggt``: open the course in JupyterLab."""

import argparse

from ggt.cli import serving


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    serving.add_options(parser, port=8888)


def run(args: argparse.Namespace) -> int:
    """Serve the reader's copy of the course until Ctrl-C."""
    site = serving.prepare(args)
    from ggt.cli.lab_server import serve  # slow to import, and --help does not need it

    serve(site)
    return 0
