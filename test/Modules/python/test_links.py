"""The manual's links lead somewhere, its front page lists every page, and its references leave nothing out."""

import re

import pytest
from programs import ROOT

DOCS = ROOT / "docs"
MANUAL = sorted(DOCS.rglob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def links(page):
    return [link.partition("#")[::2] for link in re.findall(r"\]\(([^):]+)\)", prose(page))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def documented(directive):
    """Returns the names that the references pass to this directive of Sphinx."""
    text = "".join(page.read_text("utf-8") for page in (DOCS / "api").rglob("*.rst"))
    return set(re.findall(rf"^\.\. {directive}:: (\S+)", text, re.MULTILINE))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_each_link_has_its_target(page):
    for name, anchor in links(page):
        target = page.parent / name if name else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (name, anchor)


def test_the_readme_leads_to_the_front_page():
    assert "docs/index.md" in {name for name, _ in links(ROOT / "README.md")}


def test_the_front_page_lists_every_page():
    listed = {(DOCS / name).resolve() for name, _ in links(DOCS / "index.md")}
    pages = {ROOT / "CHANGELOG.md", *MANUAL, *(DOCS / "api").glob("*.rst")}
    assert pages - listed == {DOCS / "index.md"}


def test_the_references_have_every_public_python_module():
    sources = ROOT / "wrapping" / "python"
    paths = (path.relative_to(sources).with_suffix("") for path in (sources / "gpudistance").rglob("*.py"))
    modules = {".".join(path.parts).removesuffix(".__init__") for path in paths}
    assert documented("automodule") == {name for name in modules if "._" not in name}


def test_the_references_have_every_header_of_the_engine():
    headers = {path.name for path in (ROOT / "include" / "gpudistance").glob("*.h")}
    assert documented("doxygenfile") == headers - {"Export.h"}  # It has only macros.


def test_the_references_have_every_class_for_itk_and_vtk():
    text = "".join(path.read_text("utf-8") for path in (ROOT / "include").rglob("*.h"))
    assert {name.removeprefix("itk::") for name in documented("doxygenclass")} == set(
        re.findall(r"\\class (\w+)", text)
    )
