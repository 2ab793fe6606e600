"""The Caddyfile that is shipped, on loopback, in front of a server."""

import os
import socket
import ssl
from contextlib import contextmanager
from types import SimpleNamespace

from webapp.scratch.daemon import Daemon, free_port
from webapp.scratch.services import find_program


@contextmanager
def proxy_to(port, deploy, environment):
    """Caddy signs its own certificate, and no store of trust is given its root."""
    assert environment["FLOORSMITH_TLS"] == "internal"
    http, https, folder = free_port(), free_port(), deploy / "caddy"
    folder.mkdir()
    text = (deploy / "Caddyfile").read_text()
    for shipped, here in {
        "admin off": f"admin off\nhttp_port {http}\nhttps_port {https}",
        "header -Server": "header -Server\nbind 127.0.0.1",
        "web 8000": f"127.0.0.1 {port}",
    }.items():
        assert shipped in text
        text = text.replace(shipped, here)
    (folder / "Caddyfile").write_text(text)
    root = folder / "caddy/pki/authorities/local/root.crt"

    def shake_hands():
        with socket.create_connection(("127.0.0.1", https)) as plain:
            ssl.create_default_context(cafile=root).wrap_socket(plain, server_hostname="localhost").close()

    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), os.fspath(folder))
    caddy = Daemon([find_program("caddy"), "run"], folder, shake_hands, options={"env": environment | homes})
    try:
        caddy.start()
        yield SimpleNamespace(host=f"localhost:{https}", http=http, root=str(root), log=folder / "log")
    finally:
        caddy.stop()
