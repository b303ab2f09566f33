"""Starting the workbench's server."""

import os
import secrets
import socket
import webbrowser
from pathlib import Path

import uvicorn
from fastapi import FastAPI, HTTPException
from fastapi.responses import FileResponse, RedirectResponse
from nicegui import app, ui

from ...simcore.errors import InputError, fold
from ...simcore.files import user_path
from ...simcore.registry import game_names
from ...simcore.rules.loading import load_rules
from .folders import HOME, Folders
from .guard import LOOPBACK, Guard
from .pages.frame import project_page
from .pages.start import start_page
from .pages.widgets import ICON, address_of
from .stored import REPORTS
from .tasks import live
from .workbench import Workbench

_HIGHEST_PORT = 65_535


def serve(source: str | None, port: int, opens_browser: bool) -> None:
    """Serve until Ctrl-C. Port 0 is any free one."""
    source = source and _named(source)
    workbench, token = Workbench(Folders(source)), secrets.token_urlsafe(24)
    with _listening(port) as listener:
        port = listener.getsockname()[1]
        address = f"http://{LOOPBACK}:{port}/{token}/"

        def announce() -> None:
            workbench.quick.start(lambda _: None, live.warm_up)
            print(f"The workbench is at {address}\nPress Ctrl-C to stop it.", flush=True)
            if opens_browser:
                webbrowser.open(address)

        _add_routes(workbench, source)
        app.on_startup(announce)
        app.on_shutdown(workbench.close)
        outer = FastAPI(openapi_url=None)
        ui.run_with(
            outer,
            mount_path=f"/{token}",
            title="tippingpoint",
            favicon=ICON,
            language="en-US",
            dark=None,
            tailwind=False,
            binding_refresh_interval=None,
            reconnect_timeout=30,
            message_history_length=100,
            gzip_middleware_factory=None,
            show_welcome_message=False,
        )
        config = uvicorn.Config(
            Guard(outer, port, token),
            log_level="warning",
            ws="wsproto",
            timeout_graceful_shutdown=2,
        )
        uvicorn.Server(config).run([listener])


def _named(source: str) -> str:
    if (name := fold(source).replace("_", "-")) in game_names():
        return name
    if not os.path.exists(user_path(source)):  # noqa: PTH110 (Path.exists can raise)
        # There is nothing to run, so this only raises the error that every command gives.
        load_rules(source)
    return source


def _listening(port: int) -> socket.socket:
    if not 0 <= port <= _HIGHEST_PORT:
        raise InputError(f"--port must be from 1 to {_HIGHEST_PORT}, not {port}.")
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise InputError(
            f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}. Choose another --port."
        ) from None


def _add_routes(workbench: Workbench, source: str | None) -> None:
    @app.get("/")
    def first_page() -> RedirectResponse:
        return RedirectResponse(address_of(source).lstrip("/") if source else "start")

    @ui.page("/start")
    def start() -> None:
        start_page(workbench)

    @ui.page("/project")
    def project(rules: str, view: str = "") -> None:
        try:
            opened = workbench.open(rules)
        except InputError as error:
            start_page(workbench, str(error))
        else:
            project_page(opened, view)

    @app.get("/report/{home}/{name:path}")
    def report(home: str, name: str) -> FileResponse:
        path = Path(HOME, home, REPORTS, name).resolve()
        is_report = path.name == "report.html" and path.is_relative_to(Path(HOME).resolve())
        if not is_report or not path.is_file():
            raise HTTPException(404, "This report has been moved or deleted.")
        return FileResponse(path)
