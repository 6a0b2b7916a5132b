"""The public interface is what docs/api.md says, and the docs' links lead somewhere."""

import re
from dataclasses import fields
from functools import reduce
from inspect import ismodule
from pathlib import Path

import pytest

import ggt

ROOT = Path(__file__).parent.parent
API = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")


def public_names():
    for name in ggt.__all__:
        value = getattr(ggt, name)
        yield from (f"{name}.{it}" for it in value.__all__) if ismodule(value) else [name]


def test_the_page_names_exactly_what_is_public():
    named = set(re.findall(r"`ggt\.([\w.]+)", API))
    assert named == set(public_names())
    assert all(callable(reduce(getattr, name.split("."), ggt)) for name in named)


def test_the_page_names_every_field_of_a_view():
    view = ggt.new_game(seed=1).view(0)
    names = [field.name for field in fields(view)] + list(view.players[0]._fields)
    assert [name for name in names if f"`{name}`" not in API] == []


@pytest.mark.parametrize(
    "page", [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")], ids=lambda page: page.name
)
def test_links_between_files_resolve(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
