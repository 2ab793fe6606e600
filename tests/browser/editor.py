"""Drives the editor with real input events, at places given in floor units."""

import io
import time

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from ml.plan.document import Opening, Plan, Room
from ml.plan.geometry import FloorGeometry
from ml.plan.graph import WallLine
from tests.plans import floor_of, ring


def flat(scale_source="manual"):
    """In centimetres: a study 2.90 by 3.90 m inside, and to its right a lounge 4.90 m wide with a door on top."""
    lines = [*ring([(0, 0), (300, 0), (800, 0), (800, 400), (300, 400), (0, 400)]), WallLine((300, 0), (300, 400), 10)]
    door = {"kind": "door", "door_type": "standard", "leaf": "swing", "hinge": "start", "swing": "right"}
    return floor_of(
        lines,
        scale_source=scale_source,
        openings=[Opening(id="d1", wall="w2", offset=120, width=80, **door)],
        rooms=[
            Room(id="study", anchor=(150, 200), type="study"),
            Room(id="lounge", anchor=(550, 200), type="living_room", name="Lounge"),
        ],
    )


def call(page, method, path, **options):
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "floorsmith_csrf")
    url = "/".join([*page.url.split("/")[:3], "api", path])
    response = page.request.fetch(url, method=method, headers={"X-CSRFToken": token}, **options)
    assert response.ok, response.text()
    return response.json()


def new_project(page, *floors):
    project = call(page, "POST", "projects/blank/")["id"]
    if floors:
        plan = Plan(floors=list(floors)).model_dump(mode="json")
        call(page, "PUT", f"projects/{project}/plan/", data={"plan": plan, "base": 0})
    return project


class Editor:
    def __init__(self, page):
        self.page, self.press = page, page.keyboard.press
        self.surface = page.get_by_role("application")
        self.save_state = page.get_by_role("status", name="Save state")
        self.inspector = page.get_by_role("region", name="Selection")
        self.rooms = page.get_by_role("list", name="Rooms").get_by_role("listitem")
        self.devtools = page.context.new_cdp_session(page)
        expect(self.surface).to_be_visible()
        expect(self.save_state).to_be_attached()  # with the tools, a moment after the plan
        self.frame()

    @property
    def project(self):
        return self.page.url.rpartition("/")[2]

    def frame(self):
        self.page.bring_to_front()  # a tab in the background gets one frame a second
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def view(self):
        """Where the floor's origin is in the window, and the pixels to a unit."""
        self.frame()
        x, y, zoom = map(float, self.surface.get_attribute("data-view").split())
        box = self.surface.bounding_box()
        return np.array([box["x"] + x, box["y"] + y]), zoom

    def on_screen(self, *places):
        origin, zoom = self.view()
        return (origin + zoom * np.array(places)).tolist()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def tool(self, name):
        self.page.get_by_role("toolbar").get_by_role("button", name=name).click()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def choose(self, menu, item):
        self.button(menu).click()
        self.page.get_by_role("menuitem", name=item).click()

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        self.press("Enter")
        self.frame()

    def click(self, *places, **options):
        for x, y in self.on_screen(*places):
            self.page.mouse.click(x, y, **options)

    def double_click(self, place):
        """With the times stated, since a busy machine can take longer between two clicks than a hand would."""
        (x, y), now = self.on_screen(place)[0], time.time()
        for step, kind in enumerate(["mousePressed", "mouseReleased"] * 2):
            click = {"button": "left", "clickCount": 1 + step // 2, "timestamp": now + step / 50}
            self.devtools.send("Input.dispatchMouseEvent", {"type": kind, "x": x, "y": y, **click})

    def drag(self, start, end, lift=True):
        start, end = self.on_screen(start, end)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)
        if lift:
            self.page.mouse.up()

    def touch(self, kind, *fingers):
        """In screen pixels."""
        points = [{"id": number, "x": x, "y": y} for number, (x, y) in enumerate(fingers)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def swipe(self, start, end):
        first, *rest = np.linspace(*self.on_screen(start, end), 5).tolist()
        self.touch("Start", first)
        for point in rest:
            self.touch("Move", point)
        self.touch("End")

    def pen(self, start, end):
        kinds = ["mousePressed", "mouseMoved", "mouseMoved", "mouseReleased"]
        for kind, (x, y) in zip(kinds, np.linspace(*self.on_screen(start, end), 3)[[0, 1, 2, 2]].tolist(), strict=True):
            event = {"type": kind, "x": x, "y": y, "button": "left", "pointerType": "pen", "clickCount": 1}
            self.devtools.send("Input.dispatchMouseEvent", event | {"buttons": int(kind != "mouseReleased")})

    def saved(self):
        """The plan as the server has it, once the editor says that it is saved."""
        self.frame()
        expect(self.save_state).to_have_text("Saved")
        return Plan.model_validate(call(self.page, "GET", f"projects/{self.project}/plan/")["plan"])

    def floor(self, index=0):
        return self.saved().floors[index]

    def outlines(self):
        """Each room's inner left, top, right and bottom by the server's geometry, from the top left."""
        return sorted(tuple(round(edge) for edge in room.outline.bounds) for room in FloorGeometry(self.floor()).rooms)

    def pixels(self, locator=None):
        self.frame()
        shot = locator.screenshot() if locator else self.page.screenshot()
        return np.asarray(Image.open(io.BytesIO(shot)).convert("RGB")).astype(int)
