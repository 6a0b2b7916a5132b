"""Read and click a screen without a browser, through nothing but its HTML and its events."""

from bs4 import BeautifulSoup
from htpy import fragment
from markupsafe import escape


def screen_of(shown):
    """A screen, or the one that a widget hosts."""
    return getattr(shown, "screen", shown)


def page(shown):
    return BeautifulSoup(screen_of(shown).render(), "html.parser")


def text(shown, selector=None):
    """The words on the page, or in the parts of it that a CSS selector finds."""
    whole = page(shown)
    return " ".join(part.text for part in (whole.select(selector) if selector else [whole]))


def keys(shown, selector=""):
    """The keys of the controls that can be used."""
    return [it["data-key"] for it in page(shown).select(f"{selector}[data-key]:not([disabled])")]


def use(shown, key, *values):
    """Click a control, or give a field, a list or an upload its values."""
    screen = screen_of(shown)
    assert f'data-key="{escape(key)}"' in screen.render(), f"{key} is not among {keys(shown)}"
    screen.handle({"key": key, "page": screen.page, "values": values})


def click(shown, *pressed):
    for key in pressed:
        use(shown, key)


def message(shown):
    return text(shown, ".message")


def requests(shown, key):
    """What a click sends to the host."""
    screen, sent = screen_of(shown), []
    host, screen.host = screen.host, sent.append
    use(screen, key)
    screen.host = host
    return sent


def still(shown):
    return "".join(fragment[screen_of(shown).still()].iter_chunks())


def skip(shown):
    """Let the bots play up to the reader's next decision, unless it has come."""
    if "last" in keys(shown):
        click(shown, "last")


def follow_the_coach(guided):
    """Take one step of a guided game, without making a move."""
    click(guided, "Do it for me" if "Do it for me" in keys(guided) else "forward")


def explained(shown, key):
    """The sheet that a click opens."""
    click(shown, key)
    return text(shown, ".sheet")
