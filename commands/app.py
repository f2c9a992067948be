"""`clustersteps app`."""

import socket
from pathlib import Path

import click

APP = Path(__file__).resolve().parent.parent / "app.py"
PORTS = range(8501, 8601)


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="Default: the first free from 8501.")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 serves the room.")
def app(port: int | None, host: str) -> None:
    """Start the app."""
    import segno
    from streamlit.web import cli

    from ui import hosting

    port = _free_port(host, [port] if port else list(PORTS))
    own = hosting.address_of("localhost" if host in hosting.EVERYWHERE else host, port)
    click.echo(f"Cluster Steps is at {own}. Ctrl+C stops it.")
    if room := hosting.room_addresses(host, port):
        click.echo(f"Others on this network join at {' or '.join(room)}")
        segno.make_qr(room[0]).terminal(compact=True)
    hosting.keep_to_itself()
    flags = [f"--server.address={host}", f"--server.port={port}", "--logger.hideWelcomeMessage=1"]
    cli.main(["run", str(APP), *flags], "streamlit", standalone_mode=False)


def _free_port(host: str, ports: list[int]) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            socket.create_server((host, port), family=family).close()
            return port
        except OSError as error:
            why = error.strerror
    raise click.ClickException(f"Cannot listen on {host}: {why}")
