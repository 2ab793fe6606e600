import json
import math
from typing import cast

import numpy as np
from numpy.typing import NDArray
from playwright.sync_api import Browser, Page

from webapp.commands.benchmarks.plans import GRIP

FRAMES = 200
SWING_UNITS = 120

# The events of a trace in which script runs. Microtasks, and so React's renders, fall inside them.
SCRIPT_EVENTS = ("EventDispatch", "FireAnimationFrame", "TimerFire", "FunctionCall", "RunMicrotasks")
# From the pointer's release until the new model is in the scene, and until the end of the frame that draws it.
WATCH_MODEL = """() => void (window.modelShown = new Promise((done) => {
    const view = document.querySelector("[aria-label='3D view']");
    let released;
    addEventListener("pointerup", (event) => (released = event.timeStamp), { capture: true, once: true });
    new MutationObserver((_, observer) => {
        if (view.ariaBusy === "true") return;
        observer.disconnect();
        const loaded = performance.now() - released;
        requestAnimationFrame(() => setTimeout(() => {
            // Reading a pixel waits for the drawing, which runs in another process.
            const gl = view.querySelector("canvas").getContext("webgl2");
            gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
            done([loaded, performance.now() - released]);
        }));
    }).observe(view, { attributeFilter: ["aria-busy"] });
}))"""
SCRIPT_BYTES = """performance.getEntriesByType("resource")
    .filter((entry) => entry.name.endsWith(".js")).reduce((sum, entry) => sum + entry.encodedBodySize, 0)"""


def script_bytes(page: Page) -> int:
    return int(page.evaluate(SCRIPT_BYTES))


def drag_frames(page: Page) -> NDArray[np.float64]:
    """Swings a wall to and fro with the whole plan in view. (frames, 2): processor time, then time by the clock."""
    browser = cast(Browser, page.context.browser)
    x, y, zoom = _grip(page)
    page.mouse.move(x, y)
    page.mouse.down()
    browser.start_tracing(page=page, categories=["devtools.timeline", "v8.execute"])
    for frame in range(FRAMES):
        page.mouse.move(x + zoom * SWING_UNITS * math.sin(1 + frame / 5), y)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    page.keyboard.press("Escape")
    page.mouse.up()

    frames: list[NDArray[np.float64]] = []
    reached = 0
    for event in sorted((e for e in events if e["name"] in SCRIPT_EVENTS and "dur" in e), key=lambda e: e["ts"]):
        if event["args"].get("data", {}).get("type") == "pointermove":
            frames.append(np.zeros(2))
        if frames and event["ts"] >= reached:
            frames[-1] += event.get("tdur", 0), event["dur"]
            reached = event["ts"] + event["dur"]
    return np.array(frames) / 1000


def model_delays(page: Page, gestures: int) -> NDArray[np.float64]:
    """Moves the wall to a new place each time, so that no model comes from a cache. (gestures, 2): loaded, drawn."""
    page.get_by_text("2D + 3D").click()
    page.locator("[aria-label='3D view'][aria-busy=false]").wait_for()
    page.get_by_role("button", name="Snapping").click()
    page.keyboard.press("Escape")
    x, y, zoom = _grip(page)
    times = []
    for gesture in range(gestures):
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x, y + 20)
        x += zoom * (SWING_UNITS + gesture) * (-1) ** gesture
        page.mouse.move(x, y)
        page.evaluate(WATCH_MODEL)
        page.wait_for_timeout(100)
        page.mouse.up()
        times.append(page.evaluate("modelShown"))
        page.keyboard.press("Escape")
        page.get_by_text("Saved", exact=True).wait_for()
    return np.array(times)


def _grip(page: Page) -> tuple[float, float, float]:
    """Where to take hold of the wall, and the pixels to a floor unit."""
    page.wait_for_timeout(1000)
    surface = page.get_by_role("application")
    x, y, zoom = map(float, (surface.get_attribute("data-view") or "").split())
    left, top = surface.evaluate("element => [element.getBoundingClientRect().x, element.getBoundingClientRect().y]")
    return left + x + zoom * GRIP[0], top + y + zoom * GRIP[1], zoom
