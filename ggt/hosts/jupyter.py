"""JupyterLab, set up for a reader who came for a card game."""

import json
import logging
import tempfile
import warnings
from pathlib import Path
from typing import Any

from jupyter_core.application import JupyterApp
from jupyter_server.serverapp import ServerApp
from jupyterlab.labapp import LabApp
from tornado.httpserver import HTTPServer

from ggt.data import DATA
from ggt.hosts import serving
from ggt.hosts.kernels import ENCRYPTION, PINGS, keep_stills
from ggt.hosts.serving import HOST, Site
from ggt.text.catalogue import LANGUAGES, language
from ggt.ui.screen import look_css

_SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension:plugin": {"defaultViewers": {"markdown": "Markdown Preview"}},
    # Lessons are short: laying out every cell at once keeps the page from jumping.
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
}


class CourseServer(ServerApp):
    """Leaves the port to its caller, who already holds one."""

    def init_httpserver(self) -> None:
        """Make the HTTP server, without binding it."""
        self._http_server = HTTPServer(self.web_app, max_buffer_size=self.max_buffer_size)


def serve(site: Site) -> None:
    """Listen until Ctrl-C."""
    # Jupyter's configuration files are for the reader's other work: any of a dozen settings
    # would move the folder, the address or the login. Each of its applications reads them anew.
    JupyterApp.load_config_file = lambda *_given, **_named: None  # type: ignore[method-assign]
    LabApp.serverapp_class = CourseServer
    with tempfile.TemporaryDirectory(prefix="ggt-") as scratch:
        Path(scratch, "overrides.json").write_text(json.dumps(_SETTINGS), encoding="utf-8")
        arguments = [f"--{name}={value}" for name, value in _options(site, scratch).items()]
        with warnings.catch_warnings(record=True):  # Jupyter warns of its own deprecations
            server = LabApp.initialize_server(arguments)
        texts = {code: serving.texts(code, "ggt") for code in LANGUAGES}
        ours = {"language": language(), "look": look_css(), **texts}
        server.web_app.settings["page_config_data"]["ggt"] = ours
        server.web_app.settings.update(PINGS)
        server.contents_manager.register_pre_save_hook(_before_saving)
        server.log.addFilter(_is_not_the_banner)
        server.io_loop.add_callback(server.http_server.add_socket, site.listener)
        server.io_loop.add_callback(site.announce, "lab/tree")
        server.start()


def _options(site: Site, scratch: str) -> dict[str, object]:
    return {
        "ServerApp.ip": HOST,
        "ServerApp.port": site.port,
        "ServerApp.allow_remote_access": False,
        "ServerApp.root_dir": site.folder,
        "ServerApp.open_browser": False,
        "ServerApp.allow_root": True,
        "ServerApp.answer_yes": True,
        "ServerApp.log_level": "ERROR",
        "ServerApp.kernel_spec_manager_class": "ggt.hosts.kernels.ThisPython",
        "ServerApp.kernel_manager_class": "ggt.hosts.kernels.PageKernels",
        "MappingKernelManager.transport_encryption": ENCRYPTION,
        "IdentityProvider.token": site.token,
        "LanguageServerManager.autodetect": False,
        "LabApp.log_level": "ERROR",
        "LabApp.open_browser": False,
        "LabApp.app_settings_dir": scratch,
        "LabApp.workspaces_dir": scratch,
        "LabApp.extra_labextensions_path": DATA / "lab",
        "LabApp.extension_manager": "readonly",
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.news_url": None,
    }


def _before_saving(model: dict[str, Any], **_details: object) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])


def _is_not_the_banner(record: logging.LogRecord) -> bool:
    """Jupyter logs its own address, in English, as critical. We print ours instead."""
    return record.funcName != "start_app" or record.levelno != logging.CRITICAL
