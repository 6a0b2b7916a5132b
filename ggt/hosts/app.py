"""Voilà, set up for the course: offline, behind a token, with every link working."""

import logging
import secrets
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from jupyter_server.base.handlers import APIHandler, AuthenticatedFileHandler, JupyterHandler
from nbconvert.filters.markdown_mistune import IPythonRenderer, markdown2html_mistune
from nbformat import NotebookNode
from tornado import web
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from traitlets.config import Config
from voila.app import Voila
from voila.exporter import VoilaMarkdownRenderer
from voila.tornado.handler import TornadoVoilaHandler

from ggt.data import DATA
from ggt.hosts import serving
from ggt.hosts.kernels import ENCRYPTION, PINGS, PageKernels, ThisPython, page_is_loading
from ggt.hosts.serving import HOST, Site, first_heading, language_in, language_of, texts
from ggt.text.catalogue import ENGLISH, language
from ggt.ui.screen import look_css

#: The documents that are not in English.
_TRANSLATED = {f"docs/{name}.md": "pt" for name in ("regras", "errata-pt", "caixa", "site-pt")}
#: Any other JupyterLab extension on the machine could only slow the page or break it.
_WIDGET_EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
]


class _Page(JupyterHandler):
    """Frames a page, or an error, in the language of the lesson that led to it."""

    def texts(self) -> dict[str, str]:
        """Return our own texts, for this reader."""
        referrer = self.request.headers.get("Referer", "")
        return texts(language_in(self.request.path, referrer))

    def write_page(self, **content: str) -> None:
        """Send a page that runs no script but ours."""
        nonce = secrets.token_hex(16)
        # In Jupyter's sandbox the page's pictures would be asked for without the login cookie.
        policy = f"frame-ancestors 'self'; script-src 'nonce-{nonce}'"
        self.set_header("Content-Security-Policy", policy)
        self.set_header("Content-Type", "text/html; charset=UTF-8")
        page = self.settings["voila_jinja2_env"].get_template("page.html")
        self.write(page.render(ggt=self.texts(), nonce=nonce, **content))

    def write_error(self, status_code: int, **_details: Any) -> None:
        """Say which file is missing or cannot be shown."""
        texts = self.texts()
        fault = "missing" if status_code == HTTPStatus.NOT_FOUND else "unreadable"
        path = unquote(self.request.path).removeprefix("/voila/render/")
        self.write_page(title=texts[fault], reason=texts[f"{fault}_why"].format(path=path))


class Missing(_Page):
    """Any address that nothing else answers."""

    async def prepare(self, **options: Any) -> None:
        """Refuse, whatever the method."""
        await super().prepare(**options)
        raise web.HTTPError(HTTPStatus.NOT_FOUND)


class Files(_Page, AuthenticatedFileHandler):
    """Serves what a lesson links to, to the holder of the token. Markdown becomes a page."""

    @web.authenticated
    async def get(self, path: str, **options: Any) -> None:  # type: ignore[override]
        """Send one file of the course's folder."""
        if not path.endswith(".md"):
            await web.StaticFileHandler.get(self, path, **options)
            return
        self.path = self.parse_url_path(path)
        file = self.validate_absolute_path(self.root, self.get_absolute_path(self.root, self.path))
        self.absolute_path = file
        text = Path(file or "").read_text(encoding="utf-8-sig", errors="replace")
        body = markdown2html_mistune(text)
        title = first_heading(body) or path
        self.write_page(title=title, body=body, language=_TRANSLATED.get(path, ENGLISH))


class LessonHandler(_Page, TornadoVoilaHandler):  # type: ignore[misc]  # Voilà has no type annotations
    """Runs a notebook, and sends its page cell by cell."""

    async def get(self, path: str) -> None:
        """Hold the notebook's kernel for as long as the browser waits for the page."""
        self._loading = True
        page_is_loading.set(lambda: self._loading)
        try:
            await TornadoVoilaHandler.get(self, path)
        finally:
            self._loading = False

    def on_connection_close(self) -> None:
        """Let go of the kernel."""
        self._loading = False


class _Prose(VoilaMarkdownRenderer):  # type: ignore[misc]  # Voilà has no type annotations
    """Leaves a picture to `Files`. Voilà would seek it from the root, and stop the page at `..`."""

    image = IPythonRenderer.image


def before_running(handler: web.RequestHandler, notebook: NotebookNode, **_place: object) -> None:
    """Give the template the notebook's title, and our texts in the notebook's language."""
    prose = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    headings = (first_heading(markdown2html_mistune(source)) for source in prose)
    if title := next(filter(None, headings), None):
        notebook.metadata["title"] = title
    notebook.metadata["ggt"] = texts = serving.texts(language_of(notebook))
    notebook.metadata["is_front_page"] = handler.path_args == [texts["front_page"]]
    handler.xsrf_token  # noqa: B018 - sets the cookie that a closing page stops its kernel with


class Alive(APIHandler):
    """Tells an open page whether its kernel still runs."""

    @web.authenticated
    async def get(self, kernel_id: str) -> None:
        """Answer true or false."""
        kernels = self.kernel_manager
        alive = kernel_id in kernels and await kernels.get_kernel(kernel_id).is_alive()  # type: ignore[misc]
        self.finish({"alive": alive})


class AppServer(Voila):  # type: ignore[misc]  # Voilà has no type annotations
    """Runs each lesson as it is opened."""

    def __init__(self, site: Site) -> None:
        settings = {
            "kernel_spec_manager_class": ThisPython,
            "multi_kernel_manager_class": PageKernels,
            "prelaunch_hook": before_running,
            "show_tracebacks": True,
            "allow_template_override": "NO",
            "extension_allowlist": _WIDGET_EXTENSIONS,
        }
        super().__init__(
            config=Config(
                VoilaConfiguration=settings,
                VoilaExporter={"markdown_renderer_class": _Prose},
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
        templates.globals["ggt"], templates.globals["look"] = texts(language()), look_css()
        templates.globals["texts_for"] = lambda url: texts(language_in(unquote(url)))
        return settings

    def init_handlers(self) -> list[Any]:
        """Put our routes around Voilà's."""
        front_page = f"/voila/render/{quote(serving.front_page())}"
        lesson = {
            "template_paths": self.template_paths,
            "config": self.config,
            "voila_configuration": self.voila_configuration,
        }
        return [
            (r"/", web.RedirectHandler, {"url": front_page, "permanent": False}),
            (r"/voila/(?:files|render)/(?!.*\.ipynb$)(.*)", Files, {"path": self.root_dir}),
            (r"/voila/files/(.*)", web.RedirectHandler, {"url": "/voila/render/{0}"}),
            (r"/voila/render/(.*)", LessonHandler, lesson),
            (r"/ggt/alive/(.*)", Alive),
            *super().init_handlers(),
            (r".*", Missing),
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
