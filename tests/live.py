"""A real server and a real Chromium, for the browser tests and the benchmarks."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def chromium_path():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def serving(script=None, port=0, **more):
    """Start the app as a user does, or another Streamlit script. Gives its address and process."""
    port = free_port(port)
    command = [ROOT / "cli.py", "--port", port]
    if script:
        command = ["-m", "streamlit", "run", script, f"--server.port={port}"]
    with listening(command, port, ROOT, {"STREAMLIT_SERVER_HEADLESS": "true"}, **more) as server:
        yield server


@contextmanager
def jupyter_lab(folder, **environment):
    """JupyterLab on this folder, with no news or updates to fetch. Gives its address and token."""
    port, token = free_port(), token_hex(8)
    command = [
        *("-m", "jupyterlab", "--no-browser", "--allow-root", "--expose-app-in-browser"),
        *("--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}"),
        *("--log-level=ERROR", "--LabApp.news_url=None", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    environment |= {name: str(folder / "home" / name) for name in homes}
    config = Path(environment["JUPYTER_CONFIG_DIR"], "labconfig", "page_config.json")
    config.parent.mkdir(parents=True)
    off = {"@jupyterlab/apputils-extension:announcements": True}
    config.write_text(json.dumps({"buildAvailable": False, "disabledExtensions": off}))
    with listening(command, port, folder, environment) as (address, _):
        yield address, token


def free_port(port=0):
    with socket.create_server(("127.0.0.1", port)) as probe:
        return probe.getsockname()[1]


@contextmanager
def listening(command, port, folder, environment, **more):
    process = subprocess.Popen(
        [sys.executable, *map(str, command)],
        cwd=folder,
        env=os.environ | environment,
        stdout=subprocess.DEVNULL,
        **more,
    )
    try:
        for _ in range(600):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            assert process.poll() is None, "the server stopped"
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}", process
    finally:
        process.terminate()
        process.wait()


@contextmanager
def browsing():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
        yield browser
        browser.close()


@contextmanager
def file_host(folder, port=0):
    """`python -m http.server` on this folder. Gives its address."""
    port = port or free_port()
    command = ["-m", "http.server", "--bind=127.0.0.1", port]
    with listening(command, port, folder, {}, stderr=subprocess.DEVNULL) as (address, _):
        yield address
