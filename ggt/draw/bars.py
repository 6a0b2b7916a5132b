"""A chance as a percentage, and as a bar."""

from fractions import Fraction

from htpy import Node, span


def percent(chance: Fraction | float) -> str:
    """A rounded chance. Only an exact one, a `Fraction`, can pass for impossible or for certain."""
    whole = round(chance * 100)
    if whole in (0, 100) and not (isinstance(chance, Fraction) and chance in (0, 1)):
        return ">99%" if whole else "<1%"
    return f"{whole}%"


def bar(chance: Fraction, colour: str) -> Node:
    """A bar of that length. Whatever is possible is long enough to be seen."""
    width = max(float(chance), 0.005) if chance else 0
    return span(style="display:block;background-color:rgba(128,128,128,0.18)")[
        span(style=f"display:block;height:10px;width:{width:.1%};background-color:{colour}")
    ]
