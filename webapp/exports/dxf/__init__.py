"""A CAD drawing at full size, with the floors side by side: millimetres, or inches for imperial units."""

import io

from ml.plan.document import Plan
from webapp.exports.levels import levels_of
from webapp.exports.options import Options


def files(plan: Plan, stem: str, options: Options) -> dict[str, bytes]:
    # Imported here, since ezdxf would add a third of a second to the start of every command.
    from webapp.exports.dxf.drawing import draw

    text = io.StringIO()
    draw(levels_of(plan, options), options).write(text)
    return {f"{stem}.dxf": text.getvalue().encode()}
