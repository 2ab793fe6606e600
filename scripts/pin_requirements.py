"""Rewrites requirements*.txt from pyproject.toml, at the versions installed in the Python that runs this."""

import tomllib
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

ROOT = Path(__file__).parent.parent
HEADER = "# Written by scripts/pin_requirements.py from pyproject.toml."
# torch pins its own CUDA packages, which exist only for some platforms.
LEFT_TO_TORCH = ("nvidia-", "cuda-", "triton")


def pins(wanted: list[str]) -> set[str]:
    found: set[str] = set()
    seen: set[str] = set()
    queue = [Requirement(line) for line in wanted]
    while queue:
        requirement = queue.pop()
        name = canonicalize_name(requirement.name)
        if str(requirement) in seen or name.startswith(LEFT_TO_TORCH):
            continue
        seen.add(str(requirement))
        installed = distribution(name)
        found.add(f"{name}=={Version(installed.version).public}")
        for need in map(Requirement, installed.requires or ()):
            if not need.marker or any(need.marker.evaluate({"extra": extra}) for extra in ("", *requirement.extras)):
                queue.append(need)
    return found


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    runtime = pins(project["dependencies"])
    dev = pins(project["optional-dependencies"]["dev"]) - runtime
    (ROOT / "requirements.txt").write_text("\n".join([HEADER, *sorted(runtime), ""]))
    (ROOT / "requirements-dev.txt").write_text("\n".join([HEADER, "-r requirements.txt", *sorted(dev), ""]))


if __name__ == "__main__":
    main()
