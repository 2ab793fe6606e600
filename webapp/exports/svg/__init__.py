"""The one drawing, which the pictures and the PDF are rendered from."""

from ml.plan.document import Plan
from webapp.exports.levels import levels_of
from webapp.exports.names import plain
from webapp.exports.options import Options
from webapp.exports.svg.document import document
from webapp.exports.svg.sheet import fitted_sheet


def files(plan: Plan, stem: str, options: Options) -> dict[str, bytes]:
    drawing = document(fitted_sheet(levels_of(plan, options), options), plain(stem))
    return {f"{stem}.svg": f'<?xml version="1.0" encoding="UTF-8"?>\n{drawing}\n'.encode()}
