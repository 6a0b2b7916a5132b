"""The documents, as the app and the site show them."""

from ggt.hosts import app
from ggt.hosts.copying import shipped_course
from ggt.hosts.site import build
from ggt.text.catalogue import ENGLISH


def test_the_app_and_the_site_agree_on_which_documents_are_translations():
    on_the_site = {
        path.replace(".html", ".md"): page.language
        for path, page in build._documents(shipped_course())
        if page.language != ENGLISH
    }
    assert on_the_site == app._TRANSLATED
