"""How large a project may be."""

from ml.plan.document import Plan
from ml.plan.limits import check_limits
from ml.recognition.pages import InputError

MAX_PAGES = 300
MAX_PLAN_BYTES = 2 * 2**20
MAX_ARCHIVE_BYTES = 250 * 2**20  # packed or unpacked


def check_editable(plan: Plan) -> None:
    """Raises InputError for a plan of which no edit could be saved."""
    try:
        check_limits(plan)
    except ValueError as error:
        raise InputError(str(error)) from None
    if len(plan.model_dump_json().encode()) > MAX_PLAN_BYTES:
        raise InputError(f"This plan is too large to edit: the limit is {MAX_PLAN_BYTES // 2**20} MB. Split it up.")
