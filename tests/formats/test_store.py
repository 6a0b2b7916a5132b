"""The store. A second `Record` of one name stands for a second tab, or for a reload."""

import os
import subprocess
import sys

import nbformat
import pytest

from ggt.formats import store
from ggt.formats.store import Record, Watched, record_names

SAMPLE = '{"format": 1, "values": {"done": ["a"]}}'


def values(record):
    return record.read(lambda fields: fields.values)


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("GGT_COURSE", str(tmp_path))
    (tmp_path / "remembered").mkdir()
    return tmp_path / "remembered" / "one.json"


@pytest.fixture(params=["memory", "folder"])
def anywhere(request):
    if request.param == "folder":
        request.getfixturevalue("file")


def test_two_tabs_keep_each_others_changes(anywhere):
    one, two = Record("lessons/04"), Record("lessons/04")
    assert values(one) == values(two) == {}
    one.update(a=1, b=["Zé"])
    two.update(c=3, a=None)
    assert values(one) == values(Record("lessons/04")) == {"b": ["Zé"], "c": 3}
    assert record_names("lessons") == ["lessons/04"]
    one.clear()
    assert values(two) == {} and record_names("lessons") == []


def test_what_has_not_changed_is_not_read_again(anywhere):
    reads = []
    listed = Watched("games", lambda kept: reads.append(1) or sorted(kept.dates("games")))
    assert listed() == listed() == []
    store.current_storage().write("games/a.json", "")
    assert listed() == ["a.json"]
    Record("other").update(a=1)
    assert listed() == ["a.json"]
    assert len(reads) == 2


def test_the_first_format_is_still_read_and_written(file):
    Record("one").update(done=["a"])
    assert file.read_text(encoding="utf-8") == SAMPLE
    assert Record("one").read(lambda fields: fields.texts("done")) == ["a"]


@pytest.mark.parametrize(
    "damaged", [b"", b"{", b"[]", b"{}", b"PK\x03\x04", SAMPLE.replace('"a"', "1").encode()]
)
def test_a_damaged_record_is_reported_kept_and_worked_round(file, damaged):
    for kept in ("one.json.damaged", "one.json.damaged-2"):
        file.write_bytes(damaged)
        record = Record("one")
        assert not record.read(lambda fields: fields.texts("done"))
        assert "one.json" in record.problem and file.read_bytes() == damaged
        record.update(done=["b"])
        assert kept in record.problem and file.with_name(kept).read_bytes() == damaged
        assert values(record) == values(Record("one")) == {"done": ["b"]}


def test_a_later_versions_record_is_never_touched(file):
    file.write_text('{"format": 2, "new": 1}', encoding="utf-8")
    record = Record("one")
    record.update(a=1)
    assert values(record) == {"a": 1} and "later ggt" in record.problem
    record.clear()
    assert file.read_text(encoding="utf-8") == '{"format": 2, "new": 1}'


def test_what_cannot_be_written_is_said_and_held_until_it_can(file):
    file.parent.rmdir()
    file.parent.touch()
    record = Record("one")
    record.update(a=1)
    assert values(record) == {"a": 1} and "will not be remembered" in record.problem
    file.parent.unlink()
    record.update(b=2)
    assert values(Record("one")) == {"a": 1, "b": 2} and not record.problem


def test_a_process_that_is_started_in_memory_leaves_the_folder_alone(file):
    code = "from ggt.formats.store import Record; Record('one').update(a=1)"
    with store.in_memory():
        subprocess.run([sys.executable, "-c", code], check=True)
    assert not file.exists() and os.environ["GGT_COURSE"] == str(file.parent.parent)


def test_a_readers_own_nbval_leaves_the_folder_alone(file, tmp_path):
    cell = nbformat.v4.new_code_cell(
        "from ggt.formats.store import Record; Record('one').update(a=1)"
    )
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "mine.ipynb")
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "--nbval-current-env", "mine.ipynb"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert not file.exists()


def test_two_processes_that_change_different_keys_lose_none(file):
    code = (
        "import sys; from ggt.formats.store import Record; record = Record('one')\n"
        "print(flush=True); input()\n"
        "for n in range(60): record.update(**{f'{sys.argv[1]}{n}': n})"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", code, name], **pipes) for name in "ab"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:  # both are ready, so they write at the same time
        writer.stdin.write(b"\n")
        writer.stdin.close()
    for writer in writers:
        writer.stdout.close()
        assert writer.wait() == 0
    assert values(Record("one")) == {f"{name}{n}": n for name in "ab" for n in range(60)}
