"""The reader's copy of the course: made once, renewed by upgrades, never overwritten."""

import errno
import socket
from argparse import Namespace

import pytest

from ggt.cli import main
from ggt.errors import InputError
from ggt.hosts import serving
from ggt.hosts.copying import RECORD, Copied, copy_course
from ggt.text.catalogue import using

FIRST, SECOND = "notebooks/en/01-a.ipynb", "notebooks/pt/01-ação.ipynb"


def put(folder, name, text):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")


def read(folder, name):
    return (folder / name).read_text(encoding="utf-8")


@pytest.fixture
def source(tmp_path, monkeypatch):
    source = tmp_path / "shipped"
    for name in (FIRST, SECOND, "notebooks/en/.ipynb_checkpoints/01-a.ipynb", "tests/x.py"):
        put(source, name, "version 1")
    monkeypatch.setattr(serving, "shipped_course", lambda: source)
    monkeypatch.setenv("GGT_COURSE", "")
    monkeypatch.setenv("GGT_LANG", "en")  # so that what `prepare` sets is undone
    return source


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "Área de Trabalho" / "lições do João"


def prepare(folder, port=0):
    return serving.prepare(Namespace(dir=str(folder), port=port, no_browser=True))


def test_the_first_run_copies_and_the_second_does_nothing(source, folder):
    assert copy_course(source, folder) == Copied(added=[FIRST, SECOND])
    put(folder, FIRST, "mine")
    assert copy_course(source, folder) == Copied()
    assert read(folder, FIRST) == "mine"


def test_an_upgrade_renews_only_what_the_reader_left_alone(source, folder, capsys):
    copy_course(source, folder)
    put(folder, FIRST, "mine")
    put(source, FIRST, "version 2")
    put(source, SECOND, "version 2")
    prepare(folder)
    assert (read(folder, FIRST), read(folder, SECOND)) == ("mine", "version 2")
    said = capsys.readouterr().out
    assert "1 file that you had not changed was updated." in said
    assert "A newer version exists" in said
    assert FIRST in said

    assert copy_course(source, folder) == Copied(outdated=[FIRST])
    (folder / FIRST).rename(folder / "mine.ipynb")
    assert copy_course(source, folder) == Copied(added=[FIRST])
    assert (read(folder, FIRST), read(folder, "mine.ipynb")) == ("version 2", "mine")


@pytest.mark.parametrize("record", ["", "[]", "{broken", '{"notebooks/en/01-a.ipynb": 3}'])
def test_without_a_record_a_different_file_is_the_readers(source, folder, record):
    put(folder, FIRST, "mine")
    put(folder, RECORD, record)
    assert copy_course(source, folder) == Copied(added=[SECOND], outdated=[FIRST])
    assert read(folder, FIRST) == "mine"


def test_an_author_may_work_on_the_originals(source):
    assert copy_course(source, source) == Copied()
    assert not (source / RECORD).exists()


def test_an_older_folder_gains_the_front_page_and_keeps_its_edits(source, folder):
    copy_course(source, folder)
    put(folder, FIRST, "mine")
    for code, name in {"en": "00-contents", "pt": "00-indice"}.items():
        put(source, f"notebooks/{code}/{name}.ipynb", name)
        with using(code):
            prepare(folder)
            assert read(folder, serving.front_page()) == name
    assert read(folder, FIRST) == "mine"


def test_a_file_in_the_way_is_explained(source, tmp_path, capsys):
    put(tmp_path, "notes", "mine")
    assert main(["--dir", str(tmp_path / "notes"), "--port", "0"]) == 2
    assert "a file of that name is in the way). Choose another" in capsys.readouterr().err
    assert read(tmp_path, "notes") == "mine"


def test_an_unwritable_folder_is_explained(source, folder, monkeypatch, capsys):
    def refuse(_file):  # permissions alone would not stop root, or Windows
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr("os.fsync", refuse)
    assert main(["app", "--dir", str(folder), "--port", "0"]) == 2
    error = capsys.readouterr().err
    assert error.startswith(f"ggt: The lessons cannot be copied to {folder} (")
    assert error.endswith(": permission was denied). Choose another folder with --dir.\n")


def test_a_busy_port_is_passed_over_or_explained(source, folder, monkeypatch, capsys):
    with socket.create_server((serving.HOST, 0)) as occupant:
        busy = occupant.getsockname()[1]
        port = prepare(folder, busy).port
        assert port > busy
        assert f"Port {busy} is not free, so port {port} is used" in capsys.readouterr().out

        monkeypatch.setattr(serving, "PORTS_TO_TRY", 0)
        with pytest.raises(InputError, match="Choose another with --port"):
            prepare(folder, busy)


def test_two_commands_started_together_get_a_port_each(source, folder):
    first = prepare(folder)  # its server has not started yet
    assert prepare(folder, first.port).port > first.port
