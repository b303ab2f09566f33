"""Writing a document as report.html, report.md with its images, and results.xlsx."""

import base64
import re
import struct
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ...simcore.errors import RunError
from ...simcore.files import write_whole
from .document import Document
from .drawing import draw_charts
from .workbook import workbook

IMAGES = "charts"


def _as_markdown_text(text: object) -> str:
    escaped = re.sub(r"([\\`*_\[\]<>|$&~#!])", r"\\\1", " ".join(str(text).split()))
    return re.sub(r"^(\d*)([-+=]|[.)](?= ))", r"\1\\\2", escaped)


def _fence(code: str) -> str:
    return "`" * max(3, *(len(run) + 1 for run in re.findall("`*", code)))


def _render(name: str, document: Document) -> bytes:
    is_html = name.endswith(".html")
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=is_html,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        text=_as_markdown_text,
        fence=_fence,
        base64=lambda image: base64.b64encode(image).decode(),
        pixels=lambda png: struct.unpack(">II", png[16:24]),
    )
    return environment.get_template(name).render(report=document, images=IMAGES).encode()


def write_document(document: Document, folder: Path) -> Path:
    draw_charts(document)
    files = {name: _render(name, document) for name in ("report.md", "report.html")}
    files["results.xlsx"] = workbook(document.sheets)
    for section in document.sections:
        images = {exhibit.name: exhibit.image for exhibit in section.exhibits}
        files |= {f"{IMAGES}/{name}.png": image for name, image in images.items() if image}
    for name, content in files.items():
        try:
            (folder / name).parent.mkdir(exist_ok=True)
            write_whole(folder / name, content)
        except OSError as error:
            raise RunError(f"Cannot write {folder / name}: {error.strerror}.") from error
    return folder / "report.html"
