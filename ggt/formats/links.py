"""What an address holds after its ``#``: a case, a page, a search, a position or a box.

    FORMAT/KIND[/NAME][/DATA]/CHECK

It has only small letters, digits, ``-`` and ``/``, which chat apps leave alone. DATA is a TOML
table, deflated and in base 32. CHECK is the start of the CRC-32 of all before it.
"""

import re
import zlib
from base64 import b32decode, b32encode
from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from ggt.errors import InputError
from ggt.formats.fields import parse_toml, toml_text
from ggt.text.catalogue import _

#: A link says 1 unless its data has a later "format", so that an older site opens all that it can.
FORMAT = 2
#: In characters, and in bytes once unpacked.
LONGEST, LARGEST = 8_000, 50_000

_START = re.compile(r"([0-9]{1,9})/([a-z]*)")
#: Whatever follows the check came from the sentence that the link stood in, or from a chat app.
_WHOLE = re.compile(r"([0-9]+/[a-z]+/([a-z0-9/-]+))/([0-9a-f]{4})(?:[^a-z0-9/-].*)?")
_BARE_DEFLATE = -zlib.MAX_WBITS


class Kind(StrEnum):
    """What a link opens."""

    CASE = "case"
    PAGE = "page"
    SEARCH = "search"
    POSITION = "position"
    BOX = "box"


class Link(NamedTuple):
    """What a link holds. Its `name` is the id of a case, or the slug of a page."""

    kind: Kind
    name: str = ""
    data: Mapping[str, Any] = {}


def fragment_of(link: Link) -> str:
    """A link as text."""
    written = toml_text(link.data).encode(errors="replace")
    packed = b32encode(zlib.compress(written, 9, _BARE_DEFLATE)).decode().rstrip("=").lower()
    version = str(link.data.get("format", 1))
    body = "/".join(filter(None, (version, link.kind, link.name, packed if written else "")))
    fragment = f"{body}/{_check(body)}"
    if len(fragment) > LONGEST or len(written) > LARGEST:
        raise InputError(_("This is too large for a link. Download it, and send the file."))
    return fragment


def link_kind(fragment: str) -> str | None:
    """The kind that a fragment claims to be, whole or not. None if it is not a link at all."""
    start = _START.match(fragment)
    return start[2] if start else None


def read_link(fragment: str) -> Link:
    """The link that a fragment holds."""
    start = _START.match(fragment)
    if start and int(start[1]) > FORMAT:
        raise InputError(_("This link was made by a later version of the course than this one."))
    if len(fragment) > LONGEST:
        raise _too_large()
    whole = _WHOLE.fullmatch(fragment)
    if not (start and whole) or whole[3] != _check(whole[1]) or start[2] not in [*Kind]:
        raise _damaged()
    kind = Kind(start[2])
    name, packed = "", whole[2]
    if kind in (Kind.CASE, Kind.PAGE):
        name, _slash, packed = packed.partition("/")
    return Link(kind, name, parse_toml(_unpacked(packed), _("Link")) if packed else {})


def _unpacked(packed: str) -> str:
    unpacker = zlib.decompressobj(_BARE_DEFLATE)
    try:
        data = b32decode(packed + "=" * (-len(packed) % 8), casefold=True)
        written = unpacker.decompress(data, LARGEST + 1)
        text = written[:LARGEST].decode(errors="replace")
    except (ValueError, zlib.error):
        raise _damaged() from None
    if len(written) > LARGEST:
        raise _too_large()
    if not unpacker.eof:
        raise _damaged()
    return text


def _check(body: str) -> str:
    return f"{zlib.crc32(body.encode()):08x}"[:4]


def _damaged() -> InputError:
    return InputError(_("This link was cut short or changed on its way. Ask for it again."))


def _too_large() -> InputError:
    text = _("This link is too large. The limit is {longest} characters, or {largest} kB unpacked.")
    return InputError(text.format(longest=LONGEST, largest=LARGEST // 1000))
