"""`clustersteps app`."""

import socket
from pathlib import Path

import click

APP = Path(__file__).resolve().parent.parent / "app.py"


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="Default: the first free from 8501.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
def app(port: int | None, host: str) -> None:
    """Start the app."""
    from streamlit.web import cli

    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port or 0), family=family).close()
    except OSError as error:
        raise click.ClickException(f"Cannot listen on {host}: {error.strerror}") from None
    flags = [f"--server.address={host}", *([f"--server.port={port}"] if port else [])]
    cli.main(["run", str(APP), *flags], "streamlit", standalone_mode=False)
