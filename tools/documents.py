"""Write the documents that are generated from the rulebook. The guide needs Chromium.

python tools/documents.py
"""

import hashlib
import os
import shutil
from pathlib import Path

from nbconvert.filters.markdown_mistune import markdown2html_mistune
from playwright.sync_api import Page, sync_playwright

from ggt.course.guide import guide_html
from ggt.text.catalogue import using
from ggt.text.rules_page import errata_page, rules_page

DOCS = Path(__file__).resolve().parent.parent / "docs"
REFERENCES = {"en": DOCS / "rules.md", "pt": DOCS / "regras.md"}
ERRATA = {"en": DOCS / "errata.md", "pt": DOCS / "errata-pt.md"}
GUIDES = {"en": DOCS / "guide-en.pdf", "pt": DOCS / "guide-pt.pdf"}

OVERFLOWS = """[...document.querySelectorAll("main")]
    .some(it => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1)"""
ERRATA_STYLE = """
@page { size: A4; margin: 15mm } body { font: 9.5pt/1.3 "Liberation Sans", Arial, sans-serif }
h1 { font-size: 17pt } h2 { margin: 4mm 0 1mm; font-size: 12pt; border-bottom: 0.5pt solid }
h2 { break-after: avoid } ul { margin: 0; padding-left: 5mm } .anchor-link { display: none }
li { margin: 1mm 0; break-inside: avoid }
"""
PRINTED_WIDTH = 725  # A4 less its margins, in CSS pixels


def fingerprint(html: str) -> bytes:
    """A PDF comment that ties a guide to the HTML that it was printed from."""
    return f"%source {hashlib.sha256(html.encode()).hexdigest()}\n".encode()


def errata_html(code: str) -> str:
    """The errata of one language, laid out for A4."""
    body = markdown2html_mistune(ERRATA[code].read_text(encoding="utf-8"))
    return f'<html lang="{code}"><meta charset="utf-8"><style>{ERRATA_STYLE}</style>{body}'


def print_to(path: Path, page: Page, html: str) -> None:
    """Print some HTML to a PDF, unless that is what the file was printed from."""
    if not (path.exists() and path.read_bytes().endswith(fingerprint(html))):
        page.set_content(html)
        path.write_bytes(page.pdf(prefer_css_page_size=True, tagged=True) + fingerprint(html))


def main() -> None:
    """Write the reference, the errata and the guide in each language."""
    with sync_playwright() as playwright:
        chromium = os.environ.get("GGT_CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": PRINTED_WIDTH, "height": 1000})
        for code, path in GUIDES.items():
            with using(code):
                REFERENCES[code].write_bytes(rules_page().encode())
                ERRATA[code].write_bytes(errata_page().encode())
                html = guide_html()
            page.set_content(html)
            if page.evaluate(OVERFLOWS):
                raise SystemExit(f"{path.name}: the text does not fit on two pages")
            print_to(path, page, html)
            print_to(ERRATA[code].with_suffix(".pdf"), page, errata_html(code))


if __name__ == "__main__":
    main()
