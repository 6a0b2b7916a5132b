"""``ggt``: open the course in JupyterLab."""

import argparse
import json
import logging
import tempfile
import warnings
from pathlib import Path
from typing import Any

from ggt.cli import serving
from ggt.cli.stills import keep_stills
from ggt.words.catalogue import _


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    serving.add_options(parser, port=8888)


def run(args: argparse.Namespace) -> int:
    """Serve the reader's copy of the course until Ctrl-C."""
    site = serving.prepare(args)
    with tempfile.TemporaryDirectory(prefix="ggt-") as scratch:
        overrides = Path(scratch, "overrides.json")
        overrides.write_text(json.dumps(_lab_settings()), encoding="utf-8")
        _serve(site, scratch)
    return 0


def _serve(site: serving.Site, scratch: str) -> None:
    from jupyterlab.labapp import LabApp

    from ggt.cli.kernels import ENCRYPTION

    # As arguments, these outrank whatever the reader's own Jupyter configuration says.
    options = {
        "ServerApp.ip": serving.HOST,
        "ServerApp.port": site.port,
        "ServerApp.port_retries": 0,
        "ServerApp.base_url": "/",
        "ServerApp.allow_remote_access": False,
        "ServerApp.root_dir": site.folder,
        "ServerApp.open_browser": False,
        "ServerApp.allow_root": True,
        "ServerApp.answer_yes": True,
        "ServerApp.log_level": "ERROR",
        "ServerApp.kernel_spec_manager_class": "ggt.cli.kernels.ThisPython",
        "MappingKernelManager.transport_encryption": ENCRYPTION,
        "IdentityProvider.token": site.token,
        "LanguageServerManager.autodetect": False,
        "LabApp.log_level": "ERROR",
        "LabApp.open_browser": False,
        "LabApp.app_settings_dir": scratch,
        "LabApp.workspaces_dir": scratch,
        "LabApp.extension_manager": "readonly",
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.news_url": None,
    }
    arguments = [f"--{name}={value}" for name, value in options.items()]
    with warnings.catch_warnings(record=True):  # Jupyter warns of its own deprecations
        server = LabApp.initialize_server(arguments)
    server.contents_manager.register_pre_save_hook(_before_saving)
    server.log.addFilter(_is_not_the_banner)
    server.io_loop.add_callback(site.announce, "lab/tree")
    server.start()


def _lab_settings() -> dict[str, Any]:
    """Return JupyterLab's defaults for a reader who came for a card game."""
    run_all = {
        "name": "ggt-run-all",
        # Running ends at the last cell, so the other two take the reader back to the first.
        "command": "apputils:run-all-enabled",
        "args": {
            "commands": [
                "notebook:run-all-cells",
                "notebook:extend-marked-cells-top",
                "notebook:deselect-all",
            ]
        },
        "label": _("Run all"),
        "icon": "ui-components:run",
        "rank": 34,
    }
    return {
        "@jupyterlab/apputils-extension:notification": {
            "fetchNews": "false",
            "checkForUpdates": False,
        },
        "@jupyterlab/docmanager-extension:plugin": {
            "defaultViewers": {"markdown": "Markdown Preview"}
        },
        "@jupyterlab/notebook-extension:panel": {"toolbar": [run_all]},
        # Lessons are short: laying out every cell at once keeps the page from jumping.
        "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
    }


def _before_saving(model: dict[str, Any], **_details: object) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])


def _is_not_the_banner(record: logging.LogRecord) -> bool:
    """Jupyter logs its own address, in English, as critical. We print ours instead."""
    return record.funcName != "start_app" or record.levelno != logging.CRITICAL
