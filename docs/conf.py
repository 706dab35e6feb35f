"""Sphinx's settings for the manual's site, which scripts/docs.sh builds."""

import inspect
import logging
import re
import sys
from pathlib import Path
from typing import Any

from sphinx.ext.autodoc.mock import _MockObject
from sphinx.util.inspect import stringify_signature

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "wrapping" / "python"))

project = "GPUDistance"
release = re.findall(r"project\(GPUDistance VERSION ([0-9.]+)", (ROOT / "CMakeLists.txt").read_text("utf-8"))[0]
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "breathe"]

# The pages.
root_doc = "docs/index"
include_patterns = ["docs/**", "CHANGELOG.md", "wrapping/slicer/README.md"]
exclude_patterns = ["build*", ".*"]
myst_heading_anchors = 6

# The Python reference. Neither the compiled module nor the large libraries are needed to read the docstrings.
autodoc_mock_imports = ["gpudistance._engine", "dask", "itk", "monai", "torch"]
_MockObject.__or__ = _MockObject.__ror__ = lambda *_: Any  # For hints such as `torch.Tensor | None`.
autodoc_default_options = {"members": True}
autodoc_typehints = "none"
autodoc_inherit_docstrings = False
napoleon_custom_sections = ["Returns"]  # Ours are prose, and not lists of names and types.
napoleon_use_param = False
default_role = "py:obj"

# The C++ reference.
breathe_projects = {project: ROOT / "build-docs" / "xml"}
breathe_default_project = project
breathe_default_members = ("members", "undoc-members")
breathe_domain_by_extension = {"h": "cpp"}
highlight_language = "cpp"
toc_object_entries_show_parents = "hide"
# Each header opens the namespace again, which Sphinx takes for a duplicate declaration.
logging.getLogger("sphinx.sphinx.domains.cpp").addFilter(lambda log: "cpp:type:: gpudistance'" not in log.getMessage())

html_theme = "furo"
html_title = f"{project} {release}"
html_static_path = ["site/style.css"]
html_css_files = ["style.css"]
html_extra_path = ["site/index.html"]
html_search_scorer = str(ROOT / "docs" / "site" / "scorer.js")
html_copy_source = False
html_show_copyright = False


def add_navigation(_app: Any, name: str, source: list[str]) -> None:
    """Makes the site's sidebar from the front page's tables, since GitHub would show a `toctree` as code."""
    if name == root_doc:
        for heading, text in re.findall(r"^## ([^\n]*)(.*?)(?=^## |\Z)", source[0], re.MULTILINE | re.DOTALL):
            pages = re.findall(r"^\| \[(.*?)\]\((.*?)\)", text, re.MULTILINE)
            entries = "".join(f"{title} <{path}>\n" for title, path in pages)
            source[0] += f"\n```{{toctree}}\n:hidden:\n:caption: {heading}\n\n{entries}```\n"


def add_settings(_app: Any, _kind: str, _name: str, member: Any, _options: Any, lines: list[str]) -> None:
    """Lists the settings of a filter of `gpudistance.itk`, whose setters are generated and have no docstrings."""
    if isinstance(member, type) and "_declared" in vars(member):
        settings = ", ".join(f"``{name}={setting.default!r}``" for name, setting in sorted(member._declared.items()))
        lines += ["", f":Settings: {settings}", f":In C++: :cpp:class:`itk::{member.__name__}`", ""]


def class_signature(_app: Any, kind: str, name: str, member: Any, *_: Any) -> tuple[str, None] | None:
    """Gives a class the parameters of its `__init__`, which a mocked base class would hide."""
    if kind != "class":
        return None
    if name.startswith("gpudistance.itk.") or member.__init__ is _MockObject.__init__:
        return "", None  # A filter is made by New(), and an inherited `__init__` is not known here.
    return stringify_signature(inspect.signature(member.__init__.__get__(member)), show_annotation=False), None


def setup(app: Any) -> None:
    app.connect("source-read", add_navigation)
    app.connect("autodoc-process-docstring", add_settings)
    app.connect("autodoc-process-signature", class_signature)
