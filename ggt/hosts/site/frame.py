"""What every page of the site has around its body, and the scripts and icons that it loads."""

import io
import json
from collections.abc import Mapping
from typing import Any

from htpy import (
    Element,
    Node,
    a,
    body,
    button,
    dialog,
    div,
    footer,
    head,
    html,
    img,
    label,
    link,
    main,
    meta,
    nav,
    p,
    progress,
    script,
    span,
    title,
)
from htpy import input as input_
from markupsafe import Markup
from PIL import Image, ImageDraw
from pygments.formatters import HtmlFormatter

from ggt.data import DATA
from ggt.hosts.serving import first_heading
from ggt.hosts.site.site_files import Files
from ggt.rules import MANUAL
from ggt.text.catalogue import _, language, using
from ggt.ui.screen import front_end

NAME = "Ghouls, Ghosts and Teenagers"
LICENCES = "licences.txt"
_NIGHT = "#140e29"
_ICON_SIZES = (192, 512)
#: Besides the characters, the names that a browser must not translate.
_CARD_NAMES = (
    *("Acusação", "Ameaça", "Jóias", "Kit de Desarme", "Lanterna", "Lupa", "Máscara", "Mesa"),
    *("Proteção", "Reviver", "Telefone", "Terror", "Troca", NAME),
)
#: Where a page's own digest goes, by which the offline copy knows it whatever a host has changed.
DIGEST = "{digest}"
#: The browser itself then refuses any other host, and any script that slips into a page.
_POLICY = (
    "default-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "script-src 'self' 'unsafe-eval' 'wasm-unsafe-eval'"
)


def scripts_and_style() -> Files:
    """The scripts and the style that a page loads, before they are named by their content."""

    def text(*parts: str) -> str:
        return DATA.joinpath(*parts).read_text(encoding="utf-8")

    screen, css = front_end()
    code_colours = HtmlFormatter(style="github-dark").get_style_defs(".highlight")
    printed = {*MANUAL.cast, *_CARD_NAMES}
    pattern = "|".join(sorted(printed, key=lambda name: (-len(name), name)))
    names = f"const NAMES = /(?:^|\\b)({pattern})(?!\\p{{L}})/u;\n"
    own = (text("site", name) for name in ("keeping.js", "site.js"))
    texts = {
        "site.js": "".join([names, screen, text("app", "landing.js"), *own]),
        "site.css": css + code_colours + text("site", "site.css"),
        **{name: text("site", name) for name in ("worker.js", "language.js")},
    }
    return {name: content.encode() for name, content in texts.items()}


def home_screen() -> Files:
    """What a phone needs to install the site."""
    icons = [
        {"src": f"icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png"} for n in _ICON_SIZES
    ]
    manifest = {"name": NAME, "short_name": "GGT", "start_url": ".", "display": "standalone"}
    colours = {"theme_color": _NIGHT, "background_color": _NIGHT, "icons": icons}
    return {
        "manifest.json": json.dumps(manifest | colours).encode(),
        **{f"icon-{size}.png": _icon(size) for size in _ICON_SIZES},
    }


def front_door(fronts: Mapping[str, str], static: Mapping[str, str]) -> str:
    """index.html, which leads on to the front page in the reader's language."""
    links = [p[a(href=path, hreflang=code)[_own_name(code)]] for code, path in fronts.items()]
    parts = _head(NAME, "", static, static["language.js"]), body[main[links]]
    return str(html(lang="en")[parts])


def framed_page(
    path: str,
    content: str,
    static: Mapping[str, str],
    menu: Mapping[str, str],
    translations: Mapping[str, str],
    settings: Mapping[str, Any],
) -> str:
    """A whole page, in the language in use. Every address given is from the site's root."""
    up = "../" * path.count("/")
    links = [a(href=up + to, aria_current=to == path and "page")[name] for name, to in menu.items()]
    languages = [
        a(".language", href=up + to, hreflang=code, lang=code, aria_label=_own_name(code))[
            code.upper()
        ]
        for code, to in translations.items()
        if code != language()
    ]
    data = Markup(json.dumps(settings).replace("<", "\\u003c"))
    return str(
        html(lang=language())[
            _head(first_heading(content) or NAME, up, static, static["site.js"]),
            body[
                nav[_button("back", "‹", _("Back")), links, languages],
                div(".notices", role="status")[_notices(links[1:])],
                main(tabindex=-1)[Markup(content)],
                _footer('class="code"' in content, up),
                dialog[img(alt=""), _button("close", "×", _("Close"))],
                script("#ggt-page", type="application/json")[data],
            ],
        ]
    )


def _footer(has_code: bool, up: str) -> Node:
    unofficial = _(
        "Unofficial. Our deck is a reconstruction: where a printed card differs, the card is right."
    )
    apart = _(
        "The whole site is on this device, and works offline. On an iPhone, what you do from the "
        "home screen is kept apart from what you do in Safari."
    )
    offline = {
        "none": _button("offline", _("Keep the whole site for use offline")),
        "coming": _("Fetching the rest of the site, for use offline…"),
        "whole": apart,
    }
    return footer[
        has_code and label(".switch")[input_(type="checkbox", data_code=True), _("Show the code")],
        [p(data_offline=state, hidden=True)[words] for state, words in offline.items()],
        p[unofficial, " ", a(href=up + LICENCES)[_("Licences")]],
    ]


def _button(does: str, words: str, name: str | None = None) -> Node:
    """A button whose deed data/site/site.js knows."""
    return button(type="button", data_does=does, aria_label=name)[words]


def _head(name: str, up: str, static: Mapping[str, str], program: str) -> Node:
    return head[
        meta(charset="utf-8"),
        meta(http_equiv="Content-Security-Policy", content=_POLICY),
        meta(name="viewport", content="width=device-width, initial-scale=1"),
        meta(name="theme-color", content=_NIGHT),
        meta(name="ggt-digest", content=DIGEST),
        title[name],
        script(type="module", src=up + program),
        link(rel="stylesheet", href=up + static["site.css"]),
        link(rel="manifest", href=f"{up}manifest.json"),
        [link(rel=relation, href=f"{up}icon-192.png") for relation in ("icon", "apple-touch-icon")],
    ]


def _notices(meanwhile: list[Element]) -> Node:
    ways = _("These work already:"), [(" · " if n else " ", way) for n, way in enumerate(meanwhile)]
    texts: dict[str, Node] = {
        "storage": _(
            "This browser's storage is full or switched off. You can go on, but nothing new is "
            "remembered once you leave this page. Download what you want to keep."
        ),
        "failed": [
            _("The tables cannot run just now. You can still read everything."),
            " ",
            span(data_reason=True),
        ],
        "old": _(
            "This browser is too old for the games here, which need Safari 16.4, Chrome 112 or "
            "Firefox 121. You can still read everything."
        ),
        "link": _("Opening the link that you were sent. The first time takes a little while."),
        "stalled": _("The download has stalled."),
        "loading": [
            _("Fetching the game, just once:"),
            " ",
            span(data_megabytes=True),
            progress,
            ways,
        ],
    }
    retry, close = _button("retry", _("Try again")), _button("close", "×", _("Close"))
    return [
        div(data_notice=name, hidden=True)[p[text], name in ("failed", "stalled") and retry, close]
        for name, text in texts.items()
    ]


def _own_name(code: str) -> str:
    """A language's name in that language, which is how its catalogue translates "English"."""
    with using(code):
        return _("English")


def _icon(size: int) -> bytes:
    """The site's icon, a magnifying glass, as a PNG."""
    picture = Image.new("RGB", (1024, 1024), _NIGHT)
    pen = ImageDraw.Draw(picture)
    pen.line((560, 560, 760, 760), fill="#f7862f", width=110)
    pen.ellipse((705, 705, 815, 815), fill="#f7862f")
    pen.ellipse((220, 220, 680, 680), fill="#cfeaff", outline="#ffc933", width=70)
    picture.resize((size, size)).save(buffer := io.BytesIO(), "png")
    return buffer.getvalue()
