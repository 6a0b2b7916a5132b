"""Games and files of each release, recorded by tools/pin_release.py, are the same today."""

import json
import shutil
from pathlib import Path

import pytest
from pin_release import READERS, RECORD, dealt, remembered, standing

import ggt
from ggt.course.exercises import Prediction, load_exercise
from ggt.formats.links import read_link
from ggt.ui.screen import Screen
from tests.pages import click, keys, message, page

RECORDS = {
    path.parent: json.loads(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).parent.glob(f"*/{RECORD}"))
}
GAMES = [(folder, game) for folder, record in RECORDS.items() for game in record["games"]]
FILES = {
    folder / name: it for folder, record in RECORDS.items() for name, it in record["files"].items()
}

COURSES = {folder / "course": it["course"] for folder, it in RECORDS.items() if "course" in it}
LINKS = [
    line for path in Path(__file__).parent.glob("*/links.txt") for line in path.read_text().split()
]


def of_kind(kind):
    return [path for path in FILES if path.parent.name == kind]


def name(path):
    return "/".join(path.parts[-3:])


def test_every_kind_of_file_is_recorded():
    assert GAMES and COURSES and LINKS
    assert all(map(of_kind, READERS))


@pytest.mark.parametrize(("folder", "record"), GAMES)
def test_the_same_seed_and_move_texts_give_the_same_game(folder, record):
    game = dealt(folder, record["deal"])
    for move in record["moves"]:
        game.play(move)
    assert standing(game) == record["end"]


@pytest.mark.filterwarnings("error")  # a save that no longer replays warns
@pytest.mark.parametrize("path", FILES, ids=name)
def test_a_file_reads_as_it_did(path):
    assert READERS[path.parent.name](path) == FILES[path]


@pytest.mark.parametrize("path", of_kind("saves"), ids=name)
def test_a_save_can_be_saved_again(path, tmp_path):
    ggt.load_game(path).save(tmp_path / "again.json")
    assert standing(ggt.load_game(tmp_path / "again.json")) == FILES[path]


def test_a_prediction_keeps_its_right_answer():
    loaded = [load_exercise(path) for path in of_kind("exercises")]
    choices = [choice for it in loaded if isinstance(it, Prediction) for choice in it.choices]
    assert [choice.title for choice in choices if choice.right] == ["Ele morre", "He dies"]


@pytest.mark.parametrize("course", COURSES, ids=name)
def test_a_reader_finds_each_page_as_they_left_it(course, tmp_path, monkeypatch):
    monkeypatch.setenv("GGT_COURSE", str(shutil.copytree(course, tmp_path / "course")))
    assert remembered() == COURSES[course]
    assert not list(tmp_path.rglob("*.damaged*"))


@pytest.mark.parametrize("fragment", LINKS, ids=lambda fragment: fragment[:24])
def test_a_link_opens_what_it_was_copied_from(fragment, monkeypatch):
    monkeypatch.setattr(Screen, "address", "https://example.org/")
    sent, lab = read_link(fragment), ggt.lab.Bench()
    opened = lab.editor if sent.kind == "position" else lab.search
    opened.screen.open_link(fragment)
    assert not message(opened)
    click(opened, *{"File"} & {*keys(opened)})
    offered = [box["value"] for box in page(opened).select("input[readonly]")]
    assert sent in [read_link(address.partition("#")[2]) for address in offered]
