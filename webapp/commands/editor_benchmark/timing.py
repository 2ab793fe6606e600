import math

from playwright.sync_api import Page

from ml.plan.document import Plan
from webapp.commands.editor_benchmark.plans import GRIP

FRAMES, GESTURES = 300, 20
SWING_UNITS = 120

SAVE = """async plan => {
    const [, token] = /floorsmith_csrf=(\\w+)/.exec(document.cookie);
    const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
    const { id } = await (await fetch("/api/projects/blank/", { method: "POST", headers })).json();
    await fetch(`/api/projects/${id}/plan/`, { method: "PUT", headers, body: JSON.stringify({ plan, base: 0 }) });
    return `${location.origin}/projects/${id}`;
}"""
# A frame's script is the pointer event with the React render that follows it, and the painting callback.
WATCH_FRAMES = """() => {
    let [spent, began] = [0, 0];
    const request = requestAnimationFrame;
    addEventListener("pointermove", () => (began = performance.now()), true);
    addEventListener("pointermove", () => (spent += performance.now() - began));
    window.requestAnimationFrame = (callback) => request((time) => {
        const start = performance.now();
        callback(time);
        spent += performance.now() - start;
    });
    window.takeFrame = () => new Promise((done) => request(() => done([spent, (spent = 0)][0])));
}"""
# From the pointer's release to the end of the frame that draws the new model.
WATCH_MODEL = """() => void (window.modelShown = new Promise((done) => {
    const view = document.querySelector("[aria-label='3D view']");
    let released;
    addEventListener("pointerup", (event) => (released = event.timeStamp), { capture: true, once: true });
    new MutationObserver((_, observer) => {
        if (view.ariaBusy === "true") return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - released)));
    }).observe(view, { attributeFilter: ["aria-busy"] });
}))"""
SCRIPT_BYTES = """performance.getEntriesByType("resource")
    .filter((entry) => entry.name.endsWith(".js")).reduce((sum, entry) => sum + entry.encodedBodySize, 0)"""


def script_bytes(page: Page) -> int:
    return int(page.evaluate(SCRIPT_BYTES))


def open_plan(page: Page, plan: Plan) -> None:
    page.goto(page.evaluate(SAVE, plan.model_dump(mode="json")))
    page.get_by_role("application").wait_for()


def drag_frames(page: Page) -> list[float]:
    """Swings a wall to and fro with the whole plan in view, and cancels."""
    x, y, zoom = _grip(page)
    page.evaluate(WATCH_FRAMES)
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate("takeFrame()")
    times = []
    for frame in range(FRAMES):
        page.mouse.move(x + zoom * SWING_UNITS * math.sin(1 + frame / 5), y)
        times.append(page.evaluate("takeFrame()"))
    page.keyboard.press("Escape")
    page.mouse.up()
    return times


def model_delays(page: Page) -> list[float]:
    """Moves the wall a little further each time, so that no model comes from a cache."""
    page.get_by_text("2D + 3D").click()
    page.locator("[aria-label='3D view'][aria-busy=false]").wait_for()
    page.get_by_role("button", name="Snapping").click()
    page.keyboard.press("Escape")
    x, y, zoom = _grip(page)
    times = []
    for gesture in range(GESTURES):
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 20, y)
        page.mouse.move(x + zoom * (60 + 2 * gesture), y)
        for finish in (page.mouse.up, lambda: page.keyboard.press("Control+z")):
            page.evaluate(WATCH_MODEL)
            page.wait_for_timeout(100)
            finish()
            times.append(page.evaluate("modelShown"))
        page.keyboard.press("Escape")
        page.get_by_text("Saved", exact=True).wait_for()
    return times[::2]


def _grip(page: Page) -> tuple[float, float, float]:
    """Where to take hold of the wall, and the pixels to a floor unit."""
    page.wait_for_timeout(1000)
    surface = page.get_by_role("application")
    x, y, zoom = map(float, (surface.get_attribute("data-view") or "").split())
    left, top = surface.evaluate("element => [element.getBoundingClientRect().x, element.getBoundingClientRect().y]")
    return left + x + zoom * GRIP[0], top + y + zoom * GRIP[1], zoom
