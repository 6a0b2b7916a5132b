"""Choosing the language, and looking texts up in it."""

import ctypes
import subprocess
import sys
from types import SimpleNamespace

import pytest

from ggt.errors import InputError
from ggt.text import catalogue
from ggt.text.catalogue import _, default_language, language, ngettext, pgettext, using


@pytest.fixture
def no_locale(monkeypatch):
    for name in ("GGT_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "pt_BR.UTF-8"}, "pt"),
        ({"LANG": "pt_PT"}, "pt"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "pt_BR", "LC_ALL": "C"}, "en"),
        ({"LANG": "es_AR", "LANGUAGE": "es:pt:en"}, "pt"),
        ({"LANG": "pt_BR", "GGT_LANG": "en"}, "en"),
        ({"LANG": "pt_BR", "GGT_LANG": "klingon"}, "pt"),
    ],
)
def test_the_default_follows_the_system(no_locale, monkeypatch, variables, expected):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert default_language() == expected


@pytest.mark.parametrize(("windows_id", "expected"), [(0x0416, "pt"), (0x0409, "en"), (0, "en")])
def test_the_default_follows_windows(no_locale, monkeypatch, windows_id, expected):
    kernel32 = SimpleNamespace(GetUserDefaultUILanguage=lambda: windows_id)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(catalogue, "sys", SimpleNamespace(platform="win32"))
    assert default_language() == expected


def test_using_goes_back_even_after_an_error():
    with pytest.raises(KeyError), using("PT-br"):
        assert (language(), _("Run all")) == ("pt", "Executar tudo")
        raise KeyError
    assert (language(), _("Run all")) == ("en", "Run all")


def test_an_unknown_language_is_refused_with_the_choices():
    with pytest.raises(InputError, match=r"'fr'.*en, pt"):
        catalogue.set_language("fr")
    assert language() == "en"


@pytest.mark.parametrize(("n", "noun"), [(0, "arquivos"), (1, "arquivo"), (2, "arquivos")])
def test_only_one_is_singular(n, noun):
    with using("pt"):
        text = ngettext("{count} file that you had not changed was updated.", "", n)
    assert text.split()[1] == noun


def test_a_text_with_no_translation_stays_as_it_is():
    with using("pt"):
        assert _("") == ""
        assert _("A teacher's own title") == "A teacher's own title"
        assert ngettext("one thing of mine", "things of mine", 2) == "things of mine"
        assert pgettext("no such context", "Run all") == "Run all"


def test_english_loads_no_catalogue():
    code = "import sys; from ggt.text.catalogue import _; _('x'); print('babel' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
