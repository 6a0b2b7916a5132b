"""Every text has one good translation, and the tool that says so can be believed."""

import json

import catalogues
import pytest

from ggt.text.catalogue import CATALOGUES

SOURCE = """
_("Hello, {name}")
ngettext("{n} card", "{n} cards", n)
pgettext("feminine", "dead")
"""
GOOD = """
msgid "Hello, {name}"
msgstr "Olá, {name}"

msgid "{n} card"
msgid_plural "{n} cards"
msgstr[0] "uma carta"
msgstr[1] "{n} cartas"

msgctxt "feminine"
msgid "dead"
msgstr "morta"
"""


@pytest.mark.parametrize("folder", CATALOGUES.values(), ids=CATALOGUES)
def test_our_catalogues_have_no_fault(folder):
    faults = catalogues.faults(catalogues.texts(), folder)
    assert not faults, "\n".join(faults)


@pytest.fixture
def package(tmp_path):
    (tmp_path / "module.py").write_text(SOURCE, encoding="utf-8")
    (tmp_path / "pt_BR").mkdir()
    return tmp_path


def faults_of(package, **files):
    for name, text in files.items():
        (package / "pt_BR" / f"{name}.po").write_text(text, encoding="utf-8")
    return catalogues.faults(catalogues.texts(package), package / "pt_BR")


def test_two_catalogues_may_agree(package):
    assert faults_of(package, a=GOOD, b=GOOD) == []


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"morta"', '""', "missing: 'dead'"),
        ('"{n} cartas"', '""', "missing: ('{n} card', '{n} cards')"),
        ('msgctxt "feminine"', '#, fuzzy\nmsgctxt "feminine"', "a.po: fuzzy: 'dead'"),
        ('"morta"', '"morta"\n\nmsgid "Bye"\nmsgstr "Tchau"', "a.po: unused: 'Bye'"),
        ("Olá, {name}", "Olá, {nome}", "a.po: placeholders differ: 'Hello, {name}'"),
        ("Olá, {name}", "Olá", "a.po: placeholders differ: 'Hello, {name}'"),
        ("uma carta", "{x} carta", "a.po: placeholders differ: ('{n} card', '{n} cards')"),
        ("{n} cartas", "cartas", "a.po: placeholders differ: ('{n} card', '{n} cards')"),
    ],
)
def test_each_fault_is_found(package, old, new, fault):
    assert faults_of(package, a=GOOD.replace(old, new)) == [fault]


def test_two_catalogues_may_not_disagree(package):
    other = GOOD.replace("morta", "falecida")
    assert faults_of(package, a=GOOD, b=other) == ["b.po: conflicts with a.po: 'dead'"]


def test_texts_come_from_data_at_any_depth(package):
    cases = package / "data" / "cases"
    cases.mkdir(parents=True)
    (cases / "one.toml").write_text(
        '[[case]]\ntitle = "T"\nmoves = ["Ana: draw"]\n[case.quiz]\nchoices = ["A", "B"]\n',
        encoding="utf-8",
    )
    assert list(catalogues.texts(package, [cases])) == [(None, "T"), (None, "A"), (None, "B")]


def test_translations_are_added_in_bulk(package):
    filled = {
        "Hello, {name}": "Olá, {name}",
        "{n} card": ["{n} carta", "{n} cartas"],
        "feminine::dead": "morta",
        "Typo": "Erro",
    }
    (package / "filled.json").write_text(json.dumps(filled), encoding="utf-8")
    left_out = catalogues.add(
        package / "pt_BR" / "a.po", package / "filled.json", catalogues.texts(package)
    )
    assert left_out == ["no such text: 'Typo'"]
    assert faults_of(package) == []


def test_missing_entries_can_be_filled_in_and_added(package):
    wanted = catalogues.texts(package)
    blanks = catalogues.as_po(catalogues.missing(wanted, package / "pt_BR"))
    filled = package / "filled.po"
    filled.write_text(blanks.replace('msgstr ""', 'msgstr "x"'), encoding="utf-8")
    left_out = catalogues.add(package / "pt_BR" / "a.po", filled, wanted)
    assert left_out == ["not filled in: '{n} card'"]
    assert [text.id[0] for text in catalogues.missing(wanted, package / "pt_BR")] == ["{n} card"]
