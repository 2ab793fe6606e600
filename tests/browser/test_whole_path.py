import io
import json
import signal
import zipfile
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.editor import Editor, flat, new_project
from tests.browser.export_dialog import download
from tests.browser.steps import create_account, drop, rooms, submit_credentials
from tests.server import Server, wait_for
from tests.stack import services
from webapp.projects.sample import SAMPLE_PLAN

WALL = (0x2B, 0x31, 0x38)


def test_from_the_setup_link_to_downloads_and_ctrl_c(page, tmp_path):
    jobs = []
    page.on(
        "websocket", lambda ws: ws.on("framereceived", lambda text: jobs.append(json.loads(text)["project"]["job"]))
    )
    with Server(tmp_path) as server:
        create_account(page, server)
        wait_for(server.is_healthy)

        drop(page, {"12 Mill Lane.png": SAMPLE_PLAN.read_bytes()})
        expect(page.get_by_role("heading", name="12 Mill Lane")).to_be_visible()
        listed = rooms(page).all_inner_texts()
        assert len(listed) >= 4

        progress = [job["progress"] for job in jobs]
        assert progress == sorted(progress)
        assert any(0 < share < 1 for share in progress)
        assert jobs[-1]["state"] == "done"

        editor = Editor(page)
        walls = (editor.pixels(editor.surface) == WALL).all(axis=2)
        page.keyboard.down("c")
        expect(editor.surface.locator("img")).to_have_js_property("complete", True)
        picture = editor.pixels(editor.surface)
        page.keyboard.up("c")
        assert walls.sum() > 5000 > (picture == WALL).all(axis=2).sum()
        # Walls that are shifted, scaled or mirrored would lie on paper instead of on ink.
        assert np.mean(picture[walls].mean(axis=1) < 160) > 0.7

        name, svg = download(page, "SVG")
        assert name == "12 Mill Lane.svg"
        assert len(ElementTree.fromstring(svg).findall(".//{*}g[@class='rooms']/{*}path/{*}title")) == len(listed)
        with zipfile.ZipFile(io.BytesIO(download(page, "OBJ")[1])) as archive:
            assert any(name.endswith(".mtl") for name in archive.namelist())
            assert archive.read("12 Mill Lane.obj").count(b"\nf ") > 100
        assert download(page, "GLB")[1].startswith(b"glTF")
        features = json.loads(download(page, "GeoJSON")[1])["features"]
        assert sum(feature["properties"]["kind"] == "room" for feature in features) == len(listed)

        page.get_by_role("button", name="Account").click()
        page.get_by_role("menuitem", name="Sign out").click()
        submit_credentials(page, "Sign in", password="not the one")
        expect(page.get_by_role("alert")).to_contain_text("do not match")
        submit_credentials(page, "Sign in")
        expect(rooms(page)).to_have_count(len(listed))

        assert server.stop() == 0
        assert "Traceback" not in server.output


@pytest.mark.parametrize("stack", ["default", "production"])
def test_a_job_and_unsent_edits_outlive_a_killed_server(page, tmp_path, stack):
    settings = services().new_environment() if stack == "production" else {}
    with Server(tmp_path, **settings) as server:
        create_account(page, server)
        wait_for(server.is_healthy)
        port = server.url.rpartition(":")[2]
        other = page.context.new_page()
        other.goto(f"{server.url}/projects/{new_project(page, flat())}")
        editor = Editor(other)
        # Paused workers keep the job waiting until the server is gone.
        server.signal_workers(signal.SIGSTOP)
        page.get_by_role("button", name="Try the sample").click()
        expect(page.get_by_text("Waiting its turn")).to_be_visible()
        server.stop(signal.SIGKILL)
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    editor.drag((300, 100), (400, 100))
    expect(editor.save_state).to_have_text("Kept on this device")

    with Server(tmp_path, port, **settings) as server:
        assert rooms(page).count() >= 4
        expect(page.get_by_text("Reconnecting")).to_be_hidden()
        assert editor.outlines() == [(5, 5, 395, 395), (405, 5, 795, 395)]
        assert "setup#" not in server.output
        assert server.stop(signal.SIGTERM) == 0
