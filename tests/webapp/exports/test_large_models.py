import pytest
import trimesh

from ml.plan.document import Plan
from ml.plan.transform import transformed
from tests.plans import similarity
from webapp.commands.benchmarks.plans import grid_of_rooms
from webapp.exports.model import storeys, walls


# At 24 and 81 degrees, a seam passes within half a millimetre of a corner.
@pytest.mark.parametrize("degrees", [0, 9, 24, 45, 81])
def test_walls_that_are_built_tile_by_tile_have_no_cracks_and_no_faces_inside(monkeypatch, degrees):
    floor = grid_of_rooms(7, 6).floors[0].model_copy(update={"symbols": [], "rooms": []})
    for wall in floor.walls[::9]:
        wall.bulge = 0.1
    floor = transformed(floor, similarity(degrees * 1.01, shift=degrees * 7.3))

    def skin(most_untiled):
        monkeypatch.setattr(walls, "MOST_UNTILED", most_untiled)
        floor.name = str(most_untiled)  # or the whole floor would come from the cache
        ((_, mesh),) = next(storeys(Plan(floors=[floor]))).solids[0].parts
        return trimesh.Trimesh(mesh.vertices, mesh.faces)

    tiled, whole = skin(0), skin(1000)
    assert tiled.is_volume
    assert (tiled.area, tiled.volume) == pytest.approx((whole.area, whole.volume), abs=0.05)
