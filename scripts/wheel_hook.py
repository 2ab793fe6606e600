"""Builds the frontend into each wheel, so that installing the wheel needs no Node."""

import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class FrontendHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            subprocess.run(["bash", Path(self.root, "scripts", "setup"), "frontend"], check=True)
