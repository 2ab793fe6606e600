"""How large a project may be."""

MAX_PAGES = 300
MAX_PLAN_BYTES = 2 * 2**20
MAX_ARCHIVE_BYTES = 250 * 2**20  # packed or unpacked
