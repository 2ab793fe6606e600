import subprocess


def living_processes() -> dict[int, int]:
    """Each one's parent, by process id."""
    rows = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,stat="], text=True).splitlines()
    return {int(pid): int(parent) for pid, parent, state in map(str.split, rows) if not state.startswith("Z")}


def descendants(process: int) -> list[int]:
    """Its children first, then theirs."""
    parents, family = living_processes(), [process]
    for member in family:
        family += [pid for pid, parent in parents.items() if parent == member]
    return family[1:]
