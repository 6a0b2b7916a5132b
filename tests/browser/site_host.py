"""A plain file host, with a built site in a sub-folder, and a phone that reads from it."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from driving import Reader

PHONE = {"width": 390, "height": 844}


class FileHost(ThreadingHTTPServer):
    """Serves the parent of `folder`."""

    def __init__(self, folder):
        self.folder = folder
        #: The path in the site of each file that was sent whole.
        self.sent = []
        #: The starts of the paths that it hangs up on. "" is every file.
        self.refused = ()
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder.parent))
        self.url = f"http://127.0.0.1:{self.server_port}/{folder.name}/"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, request, address):
        """A tab that closes leaves its requests unfinished."""

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class _Handler(SimpleHTTPRequestHandler):
    @property
    def inside(self):
        return self.path.split("/", 2)[-1]

    def do_GET(self):
        if not self.inside.startswith(self.server.refused):
            super().do_GET()

    def log_request(self, code="-", size="-"):
        if code == 200:
            self.server.sent.append(self.inside or "index.html")

    def log_error(self, *_arguments):
        pass


class Phone(Reader):
    """A tab on the site. Unless it `keeps` the site, it has no service worker, as on plain HTTP."""

    def __init__(self, browser, host, keeps=False, **options):
        workers = "allow" if keeps else "block"
        super().__init__(browser, host, viewport=PHONE, service_workers=workers, **options)

    def open(self, name):
        """Open a page by the start of its name, which a fragment may follow."""
        start, hash_, fragment = name.partition("#")
        path = min(self.server.folder.glob(f"{start}*.html"), key=lambda it: len(it.name))
        self.visit(self.server.url + path.name + hash_ + fragment)
        return self.page

    def wait_until_ready(self, state="live"):
        self.page.wait_for_selector("html:is([data-ggt=live], [data-ggt=failed])", state="attached")
        assert self.page.locator("html").get_attribute("data-ggt") == state, self.page.locator(
            "[data-reason]"
        ).text_content()

    def reload(self):
        self.page.reload()
        self.wait_until_ready()

    def wait_until_kept(self):
        self.page.wait_for_function("navigator.serviceWorker.controller?.state === 'activated'")
