"""A real server with the compose file's settings for the web, behind a real Caddy."""

import json
import socket
import ssl

import pytest
import requests
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.deploy.compose import resolved
from tests.deploy.proxy import proxy_to
from tests.server import Server, wait_for
from webapp.projects.sample import SAMPLE_PLAN

OF_THE_SERVICES = ("DATABASE_URL", "REDIS_URL", "FLOORSMITH_S3_")
FORGED = "203.0.113.9"


def test_an_upload_through_the_proxy_shows_in_the_socket_the_metrics_and_the_log(deploy, tmp_path):
    services = resolved(deploy, "compose.yaml")
    web = {
        name: value for name, value in services["web"]["environment"].items() if not name.startswith(OF_THE_SERVICES)
    }
    web |= {"FORWARDED_ALLOW_IPS": "127.0.0.1", "FLOORSMITH_LOG_FORMAT": "json", "FLOORSMITH_LOG_LEVEL": "info"}
    with (
        Server(tmp_path, **web) as server,
        proxy_to(server.url.rpartition(":")[2], deploy, services["proxy"]["environment"]) as proxy,
        requests.Session() as browser,
    ):
        site = f"https://{proxy.host}"
        browser.trust_env, browser.verify = False, proxy.root
        browser.headers.update({"Origin": site, "X-Forwarded-For": FORGED})
        assert browser.get(f"http://localhost:{proxy.http}/", allow_redirects=False).next.url.startswith("https://")
        assert "max-age" in browser.get(f"{site}/api/session/").headers["Strict-Transport-Security"]

        def send(method, path, **more):
            headers = {"X-CSRFToken": browser.cookies["floorsmith_csrf"]} | more.pop("headers", {})
            return browser.request(method, site + path, headers=headers, **more)

        def open_socket(origin):
            cookie = {"Cookie": f"floorsmith_session={browser.cookies['floorsmith_session']}"}
            trust = ssl.create_default_context(cafile=proxy.root)
            return connect(
                f"wss://{proxy.host}/ws/projects/", ssl=trust, origin=origin, additional_headers=cookie, proxy=None
            )

        account = {
            "email": "agent@example.com",
            "password": "bay-window-42",
            "token": server.printed(r"/setup#(\S+)\n"),
        }
        assert send("POST", "/api/setup/", json=account, headers={"Origin": "https://other.example"}).status_code == 403
        assert send("POST", "/api/setup/", json=account).ok
        assert [cookie.secure for cookie in browser.cookies] == [True, True]
        with pytest.raises(InvalidStatus):
            open_socket("https://other.example")
        with open_socket(site) as news:
            project = send("POST", "/api/projects/", files={"file": ("flat.png", SAMPLE_PLAN.read_bytes())}).json()
            wait_for(lambda: json.loads(news.recv(120)).get("project", {}).get("revision"))
        link = send("PUT", f"/api/projects/{project['id']}/share/").json()["share_path"]
        assert browser.get(site + link.replace("/share/", "/api/shared/") + "/").ok

        token = {"Authorization": f"Bearer {web['FLOORSMITH_METRICS_TOKEN']}"}
        wait_for(
            lambda: 'stage_seconds_count{stage="measuring"} 1.0' in browser.get(f"{site}/metrics", headers=token).text
        )
        # From another address than the proxy's, its headers count for nothing.
        address = ("127.0.0.1", int(server.url.rpartition(":")[2]))
        with socket.create_connection(address, source_address=("127.0.0.2", 0)) as direct:
            direct.sendall(b"GET /api/session/ HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-Proto: https\r\n\r\n")
            assert direct.recv(100).startswith(b"HTTP/1.1 301")

    entries = [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]
    assert [entry["event"] for entry in entries if entry.get("job") == project["job"]["id"] and "event" in entry] == [
        "started",
        "done",
    ]
    assert "/api/shared/***/" in server.output
    for secret in (link.removeprefix("/share/"), account["password"], FORGED, *browser.cookies.values()):
        assert secret not in server.output + proxy.log.read_text()
