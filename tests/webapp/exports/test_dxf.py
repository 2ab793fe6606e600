import pytest
import shapely
from ezdxf import bbox

from ml.plan.document import Plan
from tests.plans import house, two_storeys
from tests.webapp.exports.readers import audited
from webapp.exports import download
from webapp.exports.options import Options


def read(plan, **options):
    return audited(download(plan, "dxf", "plan", Options(**options)).content)


def shapes(drawing, layer):
    lines = drawing.modelspace().query(f'LWPOLYLINE[layer=="{layer}"]')
    return [(shapely.Polygon if line.closed else shapely.LineString)(line.get_points("xy")) for line in lines]


@pytest.mark.parametrize(("units", "code", "metre"), [("metric", 4, 1000), ("imperial", 1, 1 / 0.0254)])
def test_it_is_full_size_and_not_mirrored(units, code, metre):
    drawing = read(two_storeys(), units=units)
    assert drawing.header["$INSUNITS"] == code
    bedroom, _free_wall, living_room, _column, kitchen, balcony, attic = shapes(drawing, "A-AREA")
    assert [room.area / metre**2 for room in (kitchen, attic)] == pytest.approx([1.95 * 2.4, 5.8 * 3.8], 1e-4)
    assert bedroom.centroid.x < living_room.centroid.x and living_room.centroid.y > balcony.centroid.y
    assert attic.bounds[0] > balcony.bounds[2]
    dimensions = [(line.get_measurement() / metre, line.dxf.text) for line in drawing.modelspace().query("DIMENSION")]
    assert [length for length, _ in dimensions] == pytest.approx([8, 11.1, 8.6, 6.2, 4.2], abs=0.01)
    assert ["≈" in text for _, text in dimensions] == [False, False, False, True, True]


def test_every_opening_is_a_gap_with_its_drawing_in_it():
    drawing = read(Plan(floors=[house()]))
    walls = shapely.union_all([wall.exterior for wall in shapes(drawing, "A-WALL")])
    origin = drawing.query("DIMENSION")[0].dxf.defpoint2  # the plan's own dimension line starts at (0, -50)
    middles = {"A-DOOR": [(457, 60), (400, 350), (300, 450), (800, 700)], "A-GLAZ": [(899, 99), (-89, 222)]}
    for layer, places in middles.items():
        drawn = shapely.geometrycollections(shapes(drawing, layer))
        for x, y in places:
            middle = shapely.Point(origin.x + 10 * x, origin.y - 10 * (y + 50))
            assert drawn.distance(middle) < 60 and walls.distance(middle) > 200


def test_furniture_is_a_block_turned_as_on_the_page():
    drawing = read(Plan(floors=[house()]))
    (bed,) = drawing.modelspace().query('INSERT[name=="BED"]')
    headboard = bbox.extents(list(bed.virtual_entities())[-1:]).center - bed.dxf.insert
    # Its back was at the top, and it has turned 120 degrees clockwise.
    assert headboard.angle_deg == pytest.approx(-30, abs=3)


def test_what_is_inferred_has_its_own_layers():
    floor = house()
    floor.walls[7].origin = floor.openings[2].origin = "inferred"
    drawing = read(Plan(floors=[floor]))
    layers = {entity.dxf.layer for entity in drawing.modelspace() if entity.dxf.layer.endswith("-INFERRED")}
    assert layers == {f"A-{name}-INFERRED" for name in ("WALL", "DOOR", "AREA", "AREA-PATT", "AREA-IDEN")}
    assert "Not included: balconies 5.6 m², inferred rooms 9.0 m²" in [t.dxf.text for t in drawing.query("TEXT")]
