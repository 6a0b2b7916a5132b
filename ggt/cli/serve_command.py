"""``ggt`` and ``ggt app``: the course in JupyterLab, or already running with the code hidden."""

import argparse

from ggt.hosts import serving
from ggt.text.catalogue import _

_FOLDER = "~/ggt-course"


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    app = parser.prog == "ggt app"
    parser.set_defaults(app=app)
    where = _("where your copy of the lessons lives (default: {folder})")
    parser.add_argument(
        "--dir", default=_FOLDER, metavar=_("FOLDER"), help=where.format(folder=_FOLDER)
    )
    serving.add_port_options(parser, port=8866 if app else 8888)


def run(args: argparse.Namespace) -> int:
    """Serve the reader's copy of the course until Ctrl-C."""
    site = serving.prepare(args)
    if args.app:  # either server is slow to import, and --help does not need it
        from ggt.hosts.app import AppServer

        AppServer(site).serve()
    else:
        from ggt.hosts.jupyter import serve

        serve(site)
    return 0
