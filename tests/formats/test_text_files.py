import os
import unicodedata
from pathlib import Path

import pytest

from ggt.errors import InputError
from ggt.formats.decks import parse_deck
from ggt.formats.files import MEGABYTE, decode, read_text, write_atomically

TEXT = "cópias;lado 1\n2;Proteção\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_alike_however_it_was_saved(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding), "deck.csv") == TEXT


def test_loose_accents_and_an_upload_read_alike():
    assert decode(memoryview(unicodedata.normalize("NFD", TEXT).encode()), "deck.csv") == TEXT


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04...", "workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b"\x81\x8d\x81", "not text"),
        (b" " * (MEGABYTE + 1), "limit of 1 MB"),
    ],
    ids=["xlsx", "png", "no encoding", "large"],
)
def test_what_is_not_text_is_refused(data, cause):
    with pytest.raises(InputError, match=f"^deck.csv: .*{cause}"):
        decode(data, "deck.csv")


@pytest.mark.parametrize("data", [b"\xff\xfea", b"\x81\x8d"])
def test_a_few_stray_bytes_that_pass_for_text_are_no_deck(data):
    with pytest.raises(InputError, match=r"^deck\.csv: has no row of headings"):
        parse_deck(data, "deck.csv")


def test_a_draft_that_a_killed_write_left_is_removed_and_a_running_ones_is_not(tmp_path):
    old, running = tmp_path / ".ggt-old.tmp", tmp_path / ".ggt-running.tmp"
    old.touch()
    running.touch()
    os.utime(old, (0, 0))
    write_atomically(tmp_path / "game.json", "{}")
    assert {path.name for path in tmp_path.iterdir()} == {"game.json", running.name}


def test_a_file_that_cannot_be_read_says_why(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read_text(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="cannot be read"):
        read_text(tmp_path)


@pytest.mark.parametrize("path", [3, None, "", "a\0b", b"deck.csv"])
def test_a_path_must_be_a_path(path):
    with pytest.raises(InputError, match="name of a file"):
        read_text(path)
    with pytest.raises(InputError, match="name of a file"):
        write_atomically(path, "")


@pytest.mark.parametrize("hard_links", [True, False])
def test_a_file_is_replaced_only_when_asked(tmp_path, monkeypatch, hard_links):
    if not hard_links:
        monkeypatch.delattr(os, "link")
    path = tmp_path / "game.json"
    write_atomically(path, "Zé\n")
    with pytest.raises(InputError, match="already exists"):
        write_atomically(path, "other")
    with pytest.raises(InputError, match="True or False"):
        write_atomically(path, "other", overwrite="no")
    assert path.read_bytes() == "Zé\n".encode()
    write_atomically(path, "other", overwrite=True)
    assert path.read_bytes() == b"other"
    assert list(tmp_path.iterdir()) == [path]


def test_a_file_that_appears_during_the_write_is_kept(tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    monkeypatch.setattr(os, "fsync", lambda _file: path.write_bytes(b"theirs"))
    with pytest.raises(InputError, match="already exists"):
        write_atomically(path, "ours")
    assert path.read_bytes() == b"theirs"


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def disk_full(_file):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(InputError, match="the disk is full"):
        write_atomically(path, "new", overwrite=True)
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_folder_is_neither_replaced_nor_made(tmp_path):
    with pytest.raises(InputError, match="it is a folder"):
        write_atomically(tmp_path, "", overwrite=True)
    with pytest.raises(InputError, match="no such file or folder"):
        write_atomically(Path(tmp_path, "absent", "game.json"), "")
