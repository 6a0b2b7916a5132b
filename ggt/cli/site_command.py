"""``ggt site``: the course as static files, with the engine running in the browser."""

import argparse
from pathlib import Path

from ggt.errors import InputError
from ggt.formats.decks import load_deck
from ggt.formats.files import MEGABYTE
from ggt.formats.preferences import choose_box
from ggt.formats.store import MemoryStorage, in_memory
from ggt.hosts import serving
from ggt.hosts.copying import shipped_course
from ggt.hosts.site.site_files import check_ours, replace_site
from ggt.text.catalogue import _

#: Where ``--share`` listens.
_EVERY_NETWORK = "0.0.0.0"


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
    parser.add_argument(
        "--dir",
        type=lambda text: Path(text).expanduser(),
        metavar=_("COURSE"),
        help=_("your course folder, with the lessons that you added or changed"),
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
    if args.dir and not args.dir.is_dir():
        raise InputError(_("There is no folder {folder}.").format(folder=args.dir))
    if args.folder:
        check_ours(args.folder)
    with in_memory(preset := MemoryStorage()):
        if args.deck:
            choose_box(load_deck(args.deck))
    listener = serves and serving.listen(args.port, _EVERY_NETWORK if args.share else serving.HOST)
    from ggt.hosts.site import build, local_server  # slow to import, and --help needs neither

    print(_("Building the site. The first time takes a few minutes."), flush=True)
    files = build.build(shipped_course(), preset, args.dir and args.dir.resolve())
    if args.folder:
        replace_site(args.folder, files)
        size = round(sum(map(len, files.values())) / MEGABYTE)
        message = _("The site is in {folder}: {size} MB, for any file host. --serve opens it here.")
        print(message.format(folder=args.folder, size=size))
    if listener:
        local_server.serve_site(files, listener, args.share, not args.no_browser)
    return 0
