from pathlib import Path

import pytest

import ggt
from ggt.formats import store
from ggt.formats.preferences import house_rules_text

SAMPLE = Path(__file__).parent / "samples" / "house-rules-format-1.toml"
CHOSEN = {"self_reveal": "own_turn", "vest_covers": "player"}


def test_a_file_of_the_first_format_is_still_read_and_written():
    assert ggt.house_rules(SAMPLE) == CHOSEN
    assert house_rules_text(CHOSEN).startswith(SAMPLE.read_text(encoding="utf-8"))


def test_tests_keep_the_defaults():
    assert ggt.house_rules() == {}


def test_both_languages_share_the_file_in_the_course_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("GGT_COURSE")
    (tmp_path / "house-rules.toml").write_bytes(SAMPLE.read_bytes())
    for code in ("en", "pt"):
        (tmp_path / "notebooks" / code).mkdir(parents=True)
        monkeypatch.chdir(tmp_path / "notebooks" / code)
        assert ggt.new_game(seed=1, rulings=ggt.house_rules()).rulings["vest_covers"] == "player"


def test_a_damaged_file_in_the_course_folder_is_told_of_and_read_as_far_as_it_goes(caplog):
    store.current_storage().write(
        "house-rules.toml", SAMPLE.read_text("utf-8").replace('"hands"', "x")
    )
    assert ggt.house_rules() == CHOSEN
    assert "house-rules.toml, line" in caplog.text and "can repair it" in caplog.text


def test_a_file_saved_by_notepad_reads_the_same(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text(SAMPLE.read_text(encoding="utf-8"), encoding="utf-16", newline="\r\n")
    assert ggt.house_rules(path) == CHOSEN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 2\nnew = 1", "Upgrade ggt"),
        ('rulings.troca = "one_crad"', 'Did you mean "one_card"'),
        ('ruling.troca = "hands"', 'Did you mean "rulings"'),
        ("rulings = [", "TOML"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, text, message):
    path = tmp_path / "mine.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(ggt.InputError, match=f"(?s)mine.toml.*{message}"):
        ggt.house_rules(path)
