"""A picture of what an export will show."""

from dataclasses import replace

from ml.plan.document import Plan
from webapp.exports import chosen_floors, download, pdf
from webapp.exports.options import Options


def preview(plan: Plan, format: str, options: Options) -> bytes:
    """An SVG. A format that is not a drawing gets the plan alone, with whatever of the options it honours."""
    if format == "pdf":
        return pdf.first_page(chosen_floors(plan, options), options).encode()
    if format == "dxf":
        options = replace(options, bare=True, theme="black_and_white", north=None)
    elif format not in ("svg", "png", "jpg"):
        options = Options(floor=options.floor, units=options.units, bare=True)
    return download(plan, "svg", "Preview", options).content
