"""``ggt site``: the course as static files, with the engine running in the browser."""

import argparse
from pathlib import Path

from ggt.cli import serving
from ggt.cli.copying import shipped_course
from ggt.cli.site.files import check_ours, replace_site
from ggt.errors import InputError
from ggt.files import my_box
from ggt.files.decks import load_deck
from ggt.files.storage import Memory, in_memory
from ggt.files.text import MEGABYTE
from ggt.words.catalogue import _

#: Where ``--share`` listens.
EVERY_NETWORK = "0.0.0.0"


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar=_("FOLDER"),
        help=_("where to put it: a new or empty folder, or an earlier build"),
    )
    parser.add_argument(
        "--deck", metavar=_("FILE"), help=_("your box, for its readers to use instead of our deck")
    )
    parser.add_argument("--serve", action="store_true", help=_("open it on this computer"))
    parser.add_argument(
        "--share", action="store_true", help=_("serve it to phones on the same network too")
    )
    serving.add_port_options(parser, port=8877)


def run(args: argparse.Namespace) -> int:
    """Build the site, into a folder, to serve, or both."""
    serves = args.serve or args.share
    if not (args.folder or serves):
        raise InputError(_("Name a folder to build the site in, or add --serve to open it here."))
    if args.folder:
        check_ours(args.folder)
    with in_memory(preset := Memory()):
        if args.deck:
            my_box.choose(load_deck(args.deck))
    listener = serves and serving.listen(args.port, EVERY_NETWORK if args.share else serving.HOST)
    from ggt.cli.site import build, sharing  # slow to import, and --help does not need them

    print(_("Building the site. The first time takes a few minutes."), flush=True)
    files = build.build(shipped_course(), preset)
    if args.folder:
        replace_site(args.folder, files)
        size = round(sum(map(len, files.values())) / MEGABYTE)
        message = _("The site is in {folder}: {size} MB, for any file host. --serve opens it here.")
        print(message.format(folder=args.folder, size=size))
    if listener:
        sharing.serve(files, listener, args.share, not args.no_browser)
    return 0
