"""Voilà, set up for the course: offline, behind a token, with every link working."""

import logging
from contextlib import suppress
from typing import Any
from urllib.parse import quote, unquote

from tornado import web
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from traitlets.config import Config
from voila.app import Voila

from ggt.cli import app_routes, pages
from ggt.cli.kernels import ENCRYPTION, ThisPython
from ggt.cli.lifetimes import PINGS, PageKernels
from ggt.cli.serving import HOST, Site
from ggt.data import DATA
from ggt.words.catalogue import language

# Any other JupyterLab extension on the machine could only slow the page or break it.
WIDGET_EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
]


class AppServer(Voila):  # type: ignore[misc]  # Voilà has no type annotations
    """Runs each lesson as it is opened."""

    def __init__(self, site: Site) -> None:
        settings = {
            "kernel_spec_manager_class": ThisPython,
            "multi_kernel_manager_class": PageKernels,
            "prelaunch_hook": app_routes.before_running,
            "show_tracebacks": True,
            "allow_template_override": "NO",
            "extension_allowlist": WIDGET_EXTENSIONS,
        }
        super().__init__(
            config=Config(
                VoilaConfiguration=settings,
                # A restarted kernel would look alive, but know nothing of its page's widgets.
                KernelManager={"transport_encryption": ENCRYPTION, "autorestart": False},
                MappingKernelManager={"cull_busy": True},
            ),
            config_file_paths=[],
            ip=HOST,
            port=site.port,
            token=site.token,
            root_dir=str(site.folder),
            log_level="ERROR",
            tornado_settings={"allow_remote_access": False, **PINGS},
        )
        self.site = site

    def serve(self) -> None:
        """Listen until Ctrl-C."""
        logging.getLogger("tornado").setLevel(logging.ERROR)
        logging.getLogger("traitlets").addFilter(_is_not_about_a_cell)
        self.initialize([])
        self.template_paths.insert(0, str(DATA / "app"))
        with suppress(KeyboardInterrupt):
            self.start()

    def init_settings(self) -> dict[str, Any]:
        """Draw Jupyter's pages in our frame too. Its own need files that Voilà does not serve."""
        settings: dict[str, Any] = super().init_settings()
        templates = settings["jinja2_env"] = settings["voila_jinja2_env"]
        templates.globals["ggt"] = pages.texts(language())
        templates.globals["texts_for"] = lambda url: pages.texts(pages.language_in(unquote(url)))
        return settings

    def init_handlers(self) -> list[Any]:
        """Put our routes around Voilà's."""
        front_page = f"/voila/render/{quote(pages.front_page())}"
        lesson = {
            "template_paths": self.template_paths,
            "config": self.config,
            "voila_configuration": self.voila_configuration,
        }
        return [
            (r"/", web.RedirectHandler, {"url": front_page, "permanent": False}),
            (
                r"/voila/(?:files|render)/(?!.*\.ipynb$)(.*)",
                app_routes.Files,
                {"path": self.root_dir},
            ),
            (r"/voila/files/(.*)", web.RedirectHandler, {"url": "/voila/render/{0}"}),
            (r"/voila/render/(.*)", app_routes.Lesson, lesson),
            (r"/ggt/alive/(.*)", app_routes.Alive),
            *super().init_handlers(),
            (r".*", app_routes.Missing),
        ]

    def listen(self) -> None:
        """Serve on the port that the site holds."""
        self.ioloop = IOLoop.current()
        HTTPServer(self.app).add_socket(self.site.listener)
        self.ioloop.add_callback(self.site.announce, "voila/render")
        try:
            self.ioloop.start()
        finally:
            self.stop()


def _is_not_about_a_cell(record: logging.LogRecord) -> bool:
    """A cell's failure is shown on its page, and is no news if that page has been closed."""
    return record.funcName != "_jinja_cell_generator"
