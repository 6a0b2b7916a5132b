"""Voilà, set up for the course: offline, behind a token, with every link working."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_server.base.handlers import AuthenticatedFileHandler
from nbconvert.filters.markdown_mistune import markdown2html_mistune
from tornado import web
from traitlets.config import Config
from voila.app import Voila

from ggt.cli.kernels import ENCRYPTION, ThisPython
from ggt.cli.serving import HOST, Site
from ggt.words.catalogue import _, language

TEMPLATES = Path(__file__).resolve().parent.parent / "data" / "app"

# Any other JupyterLab extension on the machine could only slow the page or break it.
WIDGET_EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
]


class _Files(AuthenticatedFileHandler):
    """Serves what a lesson links to, to the holder of the token. Markdown becomes a page."""

    @web.authenticated
    async def get(self, path: str, **options: Any) -> None:  # type: ignore[override]
        """Send one file of the course's folder."""
        if not path.endswith(".md"):
            await web.StaticFileHandler.get(self, path, **options)
            return
        self.path = self.parse_url_path(path)
        file = self.validate_absolute_path(self.root, self.get_absolute_path(self.root, self.path))
        text = Path(file or "").read_text(encoding="utf-8-sig", errors="replace")
        page = self.settings["voila_jinja2_env"].get_template("page.html")
        self.absolute_path = file
        # In Jupyter's sandbox the page's pictures would be asked for without the login cookie.
        self.set_header("Content-Security-Policy", "frame-ancestors 'self'; script-src 'none'")
        self.write(page.render(title=path, body=markdown2html_mistune(text)))


def _let_the_page_stop_its_kernel(handler: web.RequestHandler, **_notebook: object) -> None:
    """Set the cookie that a closing page must send back, or every visit would leak a kernel."""
    handler.xsrf_token  # noqa: B018 - reading it sets the cookie


class AppServer(Voila):  # type: ignore[misc]  # Voilà has no type annotations
    """Runs each lesson as it is opened."""

    def __init__(self, site: Site) -> None:
        page_texts = {"language": language(), "loading": _("Dealing the cards…")}
        settings = {
            "kernel_spec_manager_class": ThisPython,
            "prelaunch_hook": _let_the_page_stop_its_kernel,
            "show_tracebacks": True,
            "allow_template_override": "NO",
            "extension_allowlist": WIDGET_EXTENSIONS,
            "resources": {"ggt": page_texts},
        }
        super().__init__(
            config=Config(
                VoilaConfiguration=settings, KernelManager={"transport_encryption": ENCRYPTION}
            ),
            config_file_paths=[],
            ip=HOST,
            port=site.port,
            port_retries=0,
            token=site.token,
            root_dir=str(site.folder),
            log_level="ERROR",
            tornado_settings={"allow_remote_access": False},
        )
        self.site = site

    def serve(self) -> None:
        """Listen until Ctrl-C."""
        logging.getLogger("tornado").setLevel(logging.ERROR)
        self.initialize([])
        self.template_paths.insert(0, str(TEMPLATES))
        with suppress(KeyboardInterrupt):
            self.start()

    def init_handlers(self) -> list[Any]:
        """Put our routes ahead of Voilà's."""
        first_lesson = f"/voila/render/{quote(self.site.first_lesson)}"
        return [
            (r"/", web.RedirectHandler, {"url": first_lesson, "permanent": False}),
            (r"/voila/(?:files|render)/(?!.*\.ipynb$)(.*)", _Files, {"path": self.root_dir}),
            (r"/voila/files/(.*)", web.RedirectHandler, {"url": "/voila/render/{0}"}),
            *super().init_handlers(),
        ]

    def launch_browser(self) -> None:
        """Announce the address. Voilà calls this once it listens."""
        self.site.announce("voila/render")
