"""`ggt site`, but for the build itself, which tests/browser/test_site.py tries."""

import json
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import ifaddr
import pytest

from ggt.cli import commands
from ggt.errors import InputError
from ggt.formats import store
from ggt.hosts.site import local_server, site_files
from ggt.hosts.site.browser import BrowserVisit


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    (cache := tmp_path / "cache").mkdir()
    monkeypatch.setattr(site_files.platformdirs, "user_cache_path", lambda *_a, **_k: cache)


def held(folder):
    paths = (
        path for path in folder.rglob("*") if path.is_file() and path.name != site_files.RECORD
    )
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_new_build_replaces_the_old_one_and_spares_what_a_host_needs(tmp_path):
    site = tmp_path / "site"
    site_files.replace_site(site, {"index.html": b"old", "static/old.js": b""})
    site_files.write_all(site, neighbours := {"CNAME": b"mine", ".git/HEAD": b"main"})
    site_files.replace_site(site, {"index.html": b"new"})
    assert held(site) == {"index.html": b"new", **neighbours}


@pytest.mark.parametrize("built", [False, True])
def test_a_folder_that_holds_anything_else_is_refused_before_any_work(tmp_path, capsys, built):
    site = tmp_path / "site"
    site_files.replace_site(site, {"a.html": b""} if built else {})
    site_files.write_all(site, {"photos/cat.jpg": b"mine"})
    before = held(site)
    assert commands.run(["site", str(site)]) == 2
    assert "photos/cat.jpg" in capsys.readouterr().err
    assert held(site) == before


def test_without_npm_it_says_what_to_install(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert commands.run(["site", str(tmp_path / "site")]) == 2
    assert "Node.js" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_package_that_is_not_the_pinned_one_is_neither_used_nor_kept(tmp_path, monkeypatch):
    def pack(*_arguments, folder):
        site_files.write_all(tmp_path / folder, {"pyodide.tgz": b"something else"})

    monkeypatch.setattr(site_files, "run_program", pack)
    with pytest.raises(InputError, match="not what was published"):
        site_files.files_of(site_files.PYODIDE)
    assert not held(tmp_path / "cache")


def test_slow_parts_are_made_again_only_for_other_inputs_or_after_damage(tmp_path):
    made = []

    def part(box):
        return site_files.remembered("part", lambda: made.append(box) or {"a": box.encode()}, box)

    assert [part(box)["a"] for box in "xxy"] == [b"x", b"x", b"y"]
    (kept,) = (tmp_path / "cache").iterdir()
    kept.write_bytes(kept.read_bytes()[:-9])
    assert part("y") == {"a": b"y"}
    assert made == ["x", "y", "y"]


def test_the_address_of_the_home_network_comes_first_and_gets_the_code(capsys):
    given = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth1": "169.254.3.3", "wlan0": "10.0.0.7"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in given.items()]
    adapters.append(ifaddr.Adapter("six", "six", [ifaddr.IP(("fe80::1", 0, 2), 64, "six")]))
    assert local_server.own_addresses(adapters) == ["10.0.0.7", "172.17.0.1"]
    local_server.invite(["http://10.0.0.7:8877/"])
    assert capsys.readouterr().out.count("\n") > 25  # a QR code has at least 21 rows
    local_server.invite([])
    assert "no network" in capsys.readouterr().out


def test_only_the_built_files_are_served(tmp_path):
    (tmp_path / "secret.txt").write_text("mine")
    code = (
        "from ggt.hosts import serving;"
        "from ggt.hosts.site.local_server import serve_site as serve;"
        "serve({'index.html': b'front', 'static/a.js': b''}, serving.listen(0), False, False)"
    )
    get = build_opener(ProxyHandler({})).open
    command = [sys.executable, "-c", code]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(line.strip() for line in server.stdout if "http://127.0.0.1" in line)
            assert get(url).read() == b"front"
            assert get(url + "static/a.js").headers["Content-Type"] == "text/javascript"
            for path in ("secret.txt", "static/../secret.txt", "static/", "api/kernels"):
                with pytest.raises(HTTPError, match="404"):
                    get(url + path)
        finally:
            server.kill()


def test_a_page_runs_its_cells_and_mirrors_the_browsers_storage(monkeypatch):
    monkeypatch.setattr("ggt.ui.screen.Screen.address", "")
    said = []
    monkeypatch.setattr("ggt.ui.screen.Screen.added_lessons", None)
    cells = [{"number": 2, "slots": ["4"], "steps": "import ggt", "last": "ggt.course.contents()"}]
    with BrowserVisit(lambda text: said.append(json.loads(text))) as page:
        start = {"cells": cells, "language": "pt", "address": "here", "stored": {"a": ["one", 5]}}
        page.receive(json.dumps(start))
        assert said[0]["slot"] == "4"
        assert 'href="01-comece-aqui.html"' in said[0]["message"]["html"]
        store.current_storage().rename("a", "b")
        assert [(sent["store"], sent["entry"] and sent["entry"][0]) for sent in said[1:]] == [
            ("b", "one"),
            ("a", None),
        ]
        page.receive(json.dumps({"stored": {"b": None}}))
        assert store.current_storage().read("b") is None
