"""The few parts that every view is made of. All text goes in as text, never as markup."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from nicegui import ui

from ...reports.pages import as_html_text
from ..activity import Activity

ICON = (
    '<svg viewBox="0 0 32 32" xmlns="http://www.w3.org/2000/svg">'
    '<rect width="32" height="32" rx="8" fill="#0b7a6e"/><path d="M16 17l5 8H11z" fill="#fff"/>'
    '<path d="M5 20l22-8" stroke="#fff" stroke-width="2.6" stroke-linecap="round"/>'
    '<circle cx="9" cy="13" r="3" fill="#ffd27a"/></svg>'
)
_FOLDER = Path(__file__).with_name("templates")
_TEMPLATES = Environment(
    loader=FileSystemLoader(_FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["text"] = as_html_text
# The button is about to be drawn again, so the keyboard's focus moves to what holds it.
_ON_BUTTON = """(event) => {
    const button = event.target.closest("[data-do]");
    if (button) { event.currentTarget.focus({preventScroll: true}); emit(button.dataset.do); }
}"""


class View(Protocol):
    def update(self) -> None:
        """Catch up with the project. It is called often, so it redraws only what has changed."""


class Region(ui.element):
    """Elements that are built again whenever what they are made from changes."""

    def __init__(self, classes: str = "") -> None:
        super().__init__()
        self.classes(classes)
        self._made_from: object = self

    def show(self, made_from: object, build: Callable[[], object]) -> None:
        if made_from != self._made_from:
            self._made_from = made_from
            self.clear()
            with self:
                build()


class Drawn(ui.html):
    """A macro of one of the templates. `on_button` is given the `data-do` of a button in it."""

    def __init__(
        self, macro: str, classes: str = "", on_button: Callable[[str], object] | None = None
    ) -> None:
        super().__init__("", sanitize=False)
        template, _, name = macro.partition(".")
        self._macro = getattr(_TEMPLATES.get_template(f"{template}.html").module, name)
        self.classes(classes)
        if on_button:
            self.props("tabindex=-1")
            self.on("click", lambda event: on_button(event.args), js_handler=_ON_BUTTON)

    def show(self, *content: Any) -> None:
        self.set_content(str(self._macro(*content)))


class Status:
    """What an activity is doing, or why it failed."""

    def __init__(self, activity: Activity, usual: str) -> None:
        self._activity, self._usual = activity, usual
        self._drawn = Drawn("parts.status").props("role=status")

    def update(self) -> None:
        self._drawn.show(self._activity, self._usual)


def style_page(title: str) -> None:
    ui.page_title(title)
    ui.add_css(_FOLDER / "workbench.css")
    ui.colors(primary="#0b7a6e")


def address_of(source: str, view: str = "") -> str:
    return f"/project?{urlencode({'rules': source} | ({'view': view} if view else {}))}"


def box(classes: str = "", tag: str = "div") -> ui.element:
    return ui.element(tag).classes(classes)


def sentence(text: str) -> ui.html:
    """Text from a command, in which what stands between backticks is set in code style."""
    return ui.html(str(as_html_text(text)), sanitize=False)


def heading(text: str, level: int = 2) -> ui.label:
    return ui.label(text).classes(f"heading-{level}").props(f"role=heading aria-level={level}")


def button(
    text: str, on_click: Callable[[], object], kind: str = "plain", icon: str | None = None
) -> ui.button:
    made = ui.button(text, on_click=on_click, icon=icon, color=None)
    return made.props("unelevated no-caps no-wrap :ripple=false").classes(f"button {kind}")


def icon_button(icon: str, name: str, on_click: Callable[[], object]) -> ui.button:
    made = button("", on_click, "icon", icon)
    made.props.update({"aria-label": name, "title": name})
    return made


def text_box(label: str, value: str = "", **props: Any) -> ui.input:
    made = ui.input(label or None, value=value).props(
        "outlined dense stack-label hide-bottom-space"
    )
    made.props.update(props)
    return made


def choice(
    label: str, options: Mapping[Any, str], value: Any, on_change: Callable[[Any], object]
) -> ui.select:
    """A list as the `value` lets several be chosen."""
    made = ui.select(
        dict(options),
        label=label or None,
        value=value,
        multiple=isinstance(value, list),
        on_change=lambda event: on_change(event.value),
    )
    return made.props("outlined dense options-dense stack-label hide-bottom-space")


def tab_bar(first: str, on_change: Callable[[str], object]) -> ui.tabs:
    made = ui.tabs().props("no-caps dense").set_value(first)
    return made.on_value_change(lambda event: on_change(str(event.value)))


def command_box(command: str) -> None:
    def copy() -> None:
        ui.clipboard.write(command)
        ui.notify("The command is copied.")

    with box("command"):
        ui.label(command).classes("code")
        icon_button("content_copy", "Copy the command", copy)


def empty_state(icon: str, title: str, text: str) -> None:
    with box("empty"):
        ui.icon(icon)
        heading(title, 3)
        ui.label(text)
