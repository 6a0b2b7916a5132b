"""Write the documents that are generated from the rulebook. The guide needs Chromium.

python tools/documents.py
"""

import hashlib
import os
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from ggt.course.guide import guide_html
from ggt.text.catalogue import using
from ggt.text.rules_page import rules_page

DOCS = Path(__file__).resolve().parent.parent / "docs"
REFERENCES = {"en": DOCS / "rules.md", "pt": DOCS / "regras.md"}
GUIDES = {"en": DOCS / "guide-en.pdf", "pt": DOCS / "guide-pt.pdf"}

OVERFLOWS = """[...document.querySelectorAll("main")]
    .some(it => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1)"""
PRINTED_WIDTH = 725  # A4 less its margins, in CSS pixels


def fingerprint(html: str) -> bytes:
    """A PDF comment that ties a guide to the HTML that it was printed from."""
    return f"%source {hashlib.sha256(html.encode()).hexdigest()}\n".encode()


def main() -> None:
    """Write the reference and the guide in each language."""
    with sync_playwright() as playwright:
        chromium = os.environ.get("GGT_CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": PRINTED_WIDTH, "height": 1000})
        for code, path in GUIDES.items():
            with using(code):
                REFERENCES[code].write_bytes(rules_page().encode())
                html = guide_html()
            page.set_content(html)
            if page.evaluate(OVERFLOWS):
                raise SystemExit(f"{path.name}: the text does not fit on two pages")
            path.write_bytes(page.pdf(prefer_css_page_size=True, tagged=True) + fingerprint(html))


if __name__ == "__main__":
    main()
