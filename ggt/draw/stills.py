"""Cards and tables as SVG pictures, which an untrusted notebook, a README or a file can hold.

A still is the very HTML of the live table, with its style, inside an SVG.
"""

import re
from functools import cache

from htpy import Node, div, style, svg, title
from markupsafe import Markup

from ggt.data import DATA
from ggt.draw.emblems import data_address, emblems_css

_ILLEGAL_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_IMAGE = Markup('<img src="{}" alt="{}" style="max-width:100%;height:auto">')
_FOREIGN = Markup('<foreignObject width="100%" height="100%">{}</foreignObject>')


@cache
def table_css() -> str:
    """The style of cards and of the table, without its comments and indentation."""
    css = (DATA / "screens" / "table.css").read_text(encoding="utf-8")
    return re.sub(r"\s*([{};,:]|/\*.*?\*/)\s*", lambda it: it[1] * (len(it[1]) == 1), css)


def still_svg(content: Node, width: int, height: int, name: str) -> str:
    """A picture of some cards, or of a table."""
    page = Markup(div(".ggt.still", xmlns="http://www.w3.org/1999/xhtml")[content])
    classes = set(re.findall(r"[\w-]+", page))
    rules = (rule for rule in table_css().split("}")[:-1] if _may_apply(rule, classes))
    css = Markup(f"<![CDATA[{'}'.join(rules)}}}{emblems_css(page)}]]>")
    size = {"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"}
    picture = svg(size, xmlns="http://www.w3.org/2000/svg")
    text = str(
        picture[title[name], style[css], _FOREIGN.format(Markup(str.replace(page, '"', "'")))]
    )
    return _ILLEGAL_IN_XML.sub("\N{REPLACEMENT CHARACTER}", text)


def image(picture: str, alt: str) -> Markup:
    """An SVG picture in an ``<img>``."""
    return _IMAGE.format(Markup(data_address(picture)), alt)  # a "<" is safe between its quotes


def _may_apply(rule: str, classes: set[str]) -> bool:
    """Whether a style rule could matter to a page. A stored notebook holds many stills."""
    selector = rule.partition("{")[0]
    return "," in selector or classes.issuperset(re.findall(r"\.([\w-]+)", selector))
