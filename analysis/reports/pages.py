"""Writing a document as report.html, report.md with its images, and results.xlsx."""

import base64
import re
import struct
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...simcore.errors import InputError, RunError
from ...simcore.files import patiently, read_whole, remove, remove_if_empty, write_whole
from .context import appendices
from .document import Document
from .render_pool import RenderPool
from .spreadsheets import workbook

if TYPE_CHECKING:
    from markupsafe import Markup

IMAGES = "charts"
MARKDOWN, PAGE, WORKBOOK = "report.md", "report.html", "results.xlsx"
# Nothing that either format could take for markup, so that a name in backticks is still safe.
_CODE = re.compile(r"`([^`<>|$&\[\]]+)`")


def as_html_text(text: object) -> "Markup":
    """Escaped, with whatever lies between backticks set in code style."""
    from markupsafe import Markup

    parts = enumerate(_CODE.split(str(text)))
    return Markup().join(Markup("<code>{}</code>").format(p) if at % 2 else p for at, p in parts)


def _as_markdown_text(text: object) -> str:
    escaped = "".join(
        f"`{part}`" if at % 2 else re.sub(r"([\\`*_\[\]<>|$&~#!])", r"\\\1", part)
        for at, part in enumerate(_CODE.split(" ".join(str(text).split())))
    )
    return re.sub(r"^(\d*)([-+=]|[.)](?= ))", r"\1\\\2", escaped)


def _fence(code: str) -> str:
    return "`" * max(3, *(len(run) + 1 for run in re.findall("`*", code)))


def _render(name: str, content: dict[str, Any]) -> bytes:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    is_html = name.endswith(".html")
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=is_html,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        text=as_html_text if is_html else _as_markdown_text,
        fence=_fence,
        base64=lambda image: base64.b64encode(image).decode(),
        pixels=lambda png: struct.unpack(">II", png[16:24]),
    )
    return environment.get_template(name).render(**content, images=IMAGES).encode()


def write_document(document: Document, folder: Path, pool: RenderPool | None = None) -> Path:
    sections = [each for each in document.sections() if each.exhibits or each.name]
    exhibits = [exhibit for section in sections for exhibit in section.exhibits]
    shown_in = {metric: exhibit.name for exhibit in exhibits for metric in exhibit.metrics}
    if pool:
        pool.draw(exhibits)
    page = {
        "report": document,
        "findings": [replace(p, link=p.link or shown_in.get(p.metric)) for p in document.listed],
        "sections": sections,
        "appendices": appendices(document.rules) if document.rules else [],
    }
    files = {name: _render(name, page) for name in (MARKDOWN, PAGE)}
    for section in sections:
        images = {exhibit.name: exhibit.image for exhibit in section.exhibits}
        files |= {f"{IMAGES}/{name}.png": image for name, image in images.items() if image}
    # Last, since it is the one that another program is likely to hold.
    files[WORKBOOK] = workbook(document)
    for name, content in files.items():
        try:
            (folder / name).parent.mkdir(exist_ok=True)
            write_whole(folder / name, content)
        except OSError as error:
            raise RunError(f"Cannot write {folder / name}: {error.strerror}.") from error
    return folder / PAGE


def remove_document(folder: Path) -> None:
    """Delete a report and the charts that it holds. Any other picture there is the user's."""
    with suppress(OSError):
        text, page = (read_whole(folder / name) for name in (MARKDOWN, PAGE))
        for chart in list((folder / IMAGES).glob("*.png")):
            is_named = f"({IMAGES}/{chart.name})".encode(errors="replace") in text
            if is_named and base64.b64encode(read_whole(chart)) in page:
                remove(chart)
        remove_if_empty(folder / IMAGES)
    for name in WORKBOOK, PAGE, MARKDOWN:
        try:
            patiently(partial((folder / name).unlink, missing_ok=True))
        except OSError as error:
            raise InputError(
                f"Cannot remove the outdated {folder / name}: {error.strerror}. If it is open in "
                "another program, such as Excel, close it."
            ) from None


def summary_html(document: Document) -> str:
    """What the terminal would print, for a notebook."""
    return _render("summary.html", {"report": document}).decode()
