"""Every relative link in the Markdown files leads to a file, and to a heading that it has."""

import re
from pathlib import Path
from urllib.parse import unquote

ROOT = Path(__file__).parents[1]
FOLDERS = "benchmarks", "docs", "lexicon", "research", "trained"


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        name, _, anchor = unquote(link).partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


def test_every_link_resolves():
    pages = [*ROOT.glob("*.md"), *(page for folder in FOLDERS for page in (ROOT / folder).rglob("*.md"))]
    assert len(pages) > 20
    assert [f"{page.relative_to(ROOT)}: {link}" for page in pages for link in broken_links(page)] == []


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    page = tmp_path / "a.md"
    page.write_text("# The `mhi` engine\n[a](#the-mhi-engine) [b](a.md#mhi) [c](b.md) [d](https://example.org/#x)")
    assert list(broken_links(page)) == ["a.md#mhi", "b.md"]
