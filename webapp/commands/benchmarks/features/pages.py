"""From the user's last click or key until the result is drawn, or its file is on the disk."""

from collections.abc import Callable

from playwright.sync_api import Locator, Page

from webapp.commands.benchmarks.browser import EDITOR, PROJECTS, until_shown, visit
from webapp.commands.benchmarks.features.workload import LAYERS, ZIPPED, Workload
from webapp.commands.benchmarks.tables import milliseconds

NO_DIALOG = "not(//*[@role='dialog'])"
SAVE_STATE = "//output[@aria-label='Save state']"


class Pages:
    def __init__(self, work: Workload, page: Page) -> None:
        self.work, self.page = work, page

    def add(self, name: str) -> float:
        file = self.work.file(name)
        visit(self.page, "/", PROJECTS)
        return self._time(lambda: self.page.set_input_files("input[type=file]", file), EDITOR)

    import_file = add

    def region(self) -> float:
        self._edit(self.work.copy())
        self.page.get_by_role("tab", name="Floor").click()
        self._button("Crop or rotate, and recognise again").click()
        return self._press(self._button("Recognise"), "//output[starts-with(., 'Found')]")

    def complete(self) -> float:
        self._edit(self.work.client.draw(self.work.partial))
        return self._press(self._button("Complete this plan"), "//output[contains(., 'might look like')]")

    def open(self) -> float:
        project = self.work.project()
        visit(self.page, "/", PROJECTS)
        return self._press(self.page.locator(f"[href$='{project}']"), EDITOR)

    def save(self) -> float:
        """Includes autosave's pause of half a second."""
        self._edit(self.work.project())
        self.page.keyboard.press("Control+a")
        taken = self._time(lambda: self.page.keyboard.press("ArrowRight"), f"{SAVE_STATE}[contains(., 'Saving')]")
        return taken + milliseconds(lambda: until_shown(self.page, f"{SAVE_STATE}[. = 'Saved']"))

    def model(self) -> float:
        self._edit(self.work.project())
        return self._time(lambda: self.page.keyboard.press("e"), "//*[@aria-label='3D view'][@aria-busy='false']")

    def shared(self) -> float:
        path = f"/share/{self.work.client.share(self.work.project())}"
        return self._time(
            lambda: self.page.goto(path, wait_until="commit"), "//img and not(//*[@aria-label='Loading'])"
        )

    def export(self, kind: str) -> float:
        self._edit(self.work.project())
        self._button("Download").click()
        self.page.get_by_role("radio", name="JPEG" if kind == "jpg" else kind).click()
        self.page.wait_for_timeout(300 + 100 * self.work.times)  # for the preview
        return self._download(self.page.get_by_role("dialog").get_by_role("button", name="Download"))

    def list(self) -> float:
        return self._time(lambda: self.page.goto("/", wait_until="commit"), "//article")

    def search(self) -> float:
        """Includes a pause of 150 ms for further typing."""
        visit(self.page, "/", PROJECTS)
        field = self.page.get_by_role("searchbox")
        return self._time(lambda: field.fill("eglise"), "//article and not(//article[not(contains(., 'Église'))])")

    def rename(self) -> float:
        self._menu_item(self.work.project(), "Rename").click()
        self.page.get_by_role("textbox", name="Name").fill("Renamed")
        return self._press(self._button("Save"), f"//h1[. = 'Renamed'] and {NO_DIALOG}")

    def delete(self) -> float:
        return self._press(self._menu_item(self.work.project(), "Delete"), "//article")

    def undelete(self) -> float:
        self.work.client.send("POST", "bin/empty/")
        self.work.binned()
        visit(self.page, "/bin", "//article")
        return self._press(self._button("Restore"), "not(//article)")

    def history(self) -> float:
        self._edit(self.work.long_history)
        return self._press(self._button("History"), "//*[@role='dialog']//li")

    def duplicate(self) -> float:
        return self._press(
            self._menu_item(self.work.recognised, "Duplicate"), f"//h1[contains(., 'copy')] and {EDITOR}"
        )

    def merge(self) -> float:
        self.work.client.send("PATCH", f"projects/{self.work.recognised}/", json={"address": "Merged"})
        self._edit(self.work.project())
        self._button("Add floor").click()
        self.page.get_by_role("menuitem", name="From another project").click()
        self.page.get_by_role("searchbox").fill("merged")
        until_shown(self.page, "not(//*[@role='dialog']//button[contains(., 'Untitled')])")
        choice = self.page.get_by_role("dialog").get_by_role("button", name="document").last
        return self._press(choice, f"//nav[@aria-label='Floors']/button[2] and {NO_DIALOG}")

    def archive(self) -> float:
        return self._download(self._menu_item(self.work.recognised, "Save project archive"))

    def zip(self) -> float:
        count = len(self.work.zipped)
        visit(self.page, f"/?q={ZIPPED}", "//article")
        self.page.get_by_label(f"Select {ZIPPED} 0").check()
        self._button(f"Select all {count}").click()
        self._button("Download").click()
        return self._download(self.page.get_by_role("menuitem", name="SVG"))

    def submit(self) -> float:
        self._edit(self.work.recognised)
        self._button("Submit as reviewed").click()
        for layer in LAYERS:
            self.page.get_by_role("checkbox", name=layer.title(), exact=True).check()
        taken = self._press(self._button("Submit for training"), NO_DIALOG)
        self.work.withdraw(self.work.recognised)
        return taken

    def dataset(self) -> float:
        count = len(self.work.reviewed)
        self.work.client.send("DELETE", "datasets/export/")
        self.page.goto("/datasets/export")
        self.page.get_by_role("checkbox").check()
        taken = self._press(self._button(f"Export {count} plans"), "//a[@download]")
        return taken + self._download(self.page.get_by_role("link", name="Download"))

    def sign_in(self) -> float:
        cookies = self.page.context.cookies()
        self.page.context.clear_cookies()
        visit(self.page, "/", "//form")
        for name, text in self.work.credentials.items():
            self.page.fill(f"input[name={name}]", text)
        taken = self._press(self._button("Sign in"), PROJECTS)
        self.page.context.add_cookies(cookies)  # type: ignore[arg-type]
        return taken

    def _edit(self, project: str) -> None:
        visit(self.page, f"/projects/{project}", EDITOR)

    def _button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def _menu_item(self, project: str, name: str) -> Locator:
        self._edit(project)
        self.page.get_by_role("button", name="Actions for").first.click()
        return self.page.get_by_role("menuitem", name=name)

    def _time(self, act: Callable[[], object], xpath: str) -> float:
        return milliseconds(act) + milliseconds(lambda: until_shown(self.page, xpath))

    def _press(self, target: Locator, xpath: str) -> float:
        self._hold(target)
        return self._time(self.page.mouse.up, xpath)

    def _download(self, target: Locator) -> float:
        self._hold(target)
        with self.page.expect_download() as download:
            return milliseconds(self.page.mouse.up) + milliseconds(lambda: download.value.path())

    def _hold(self, target: Locator) -> None:
        """The first half of a click, so that Playwright's search for the target is not timed."""
        target.hover()
        self.page.mouse.down()
