"""Plans that several test modules share."""

import math

from hypothesis import strategies as st

from ml.plan.document import Dimension, Floor, Label, Opening, Plan, Room, Scale, Symbol
from ml.plan.graph import WallLine, build_graph


def similarity(degrees=0.0, zoom=1.0, mirror=1, shift=0.0):
    cos, sin = zoom * math.cos(math.radians(degrees)), zoom * math.sin(math.radians(degrees))
    return (mirror * cos, -sin, mirror * sin, cos, shift, -shift)


similarities = st.builds(similarity, st.floats(0, 360), st.floats(0.2, 4), st.sampled_from([1, -1]), st.floats(0, 900))


def floor_of(lines, metres_per_unit=0.01, scale_source="manual", **layers):
    nodes, walls = build_graph(lines, "user")
    scale = Scale(metres_per_unit=metres_per_unit, source=scale_source)
    return Floor(id="f1", scale=scale, nodes=nodes, walls=walls, **layers)


def ring(corners, thickness=10):
    return [WallLine(start, end, thickness) for start, end in zip(corners, [*corners[1:], corners[0]], strict=True)]


def box_floor(width=400, depth=300, **layers):
    layers.setdefault("rooms", [Room(id="r1", anchor=(width / 2, depth / 2))])
    return floor_of(ring([(0, 0), (width, 0), (width, depth), (0, depth)]), **layers)


def house(scale_source="manual"):
    """In centimetres, and like no mirror image of itself.

    The slanted corner is at the top right, the curved wall on the left and the balcony at the bottom right. The living
    room has a column in it, and is open to the kitchen; the bedroom has a free-standing wall.
    """
    lines = [
        WallLine((0, 0), (400, 0), 20),  # w1
        WallLine((400, 0), (800, 0), 20),
        WallLine((800, 0), (1000, 200), 20),  # w3, slanted
        WallLine((1000, 200), (1000, 700), 20, "load_bearing"),
        WallLine((1000, 700), (600, 700), 20),  # w5
        WallLine((600, 700), (400, 700), 20),
        WallLine((400, 700), (0, 700), 20),  # w7
        WallLine((0, 700), (0, 450), 20),
        WallLine((0, 450), (0, 0), 20, bulge=0.4),  # w9, bows out to x = -90
        WallLine((400, 0), (400, 450), 10),
        WallLine((400, 450), (400, 700), 10),  # w11
        WallLine((0, 450), (400, 450), 10),
        WallLine((400, 450), (600, 450), 0, "divider"),  # w13
        WallLine((600, 450), (600, 700), 0, "divider"),
        WallLine((600, 700), (600, 850), 0, "railing"),  # w15
        WallLine((600, 850), (1000, 850), 0, "railing"),
        WallLine((1000, 850), (1000, 700), 0, "railing"),  # w17
        WallLine((100, 90), (220, 90), 10),
        *ring([(820, 480), (900, 480), (900, 560), (820, 560)]),
    ]
    entrance = {"door_type": "entrance", "leaf": "swing", "hinge": "start", "swing": "right"}
    return floor_of(
        lines,
        scale_source=scale_source,
        openings=[
            Opening(id="d1", wall="w2", kind="door", offset=100, width=90, **entrance),
            Opening(id="d2", wall="w10", kind="door", offset=350, width=80, door_type="standard"),
            Opening(id="d3", wall="w12", kind="door", offset=300, width=70, door_type="open"),
            Opening(id="d4", wall="w5", kind="door", offset=200, width=180, door_type="standard", leaf="sliding"),
            Opening(id="o1", wall="w3", kind="window", offset=140, width=150, origin="recognised", confidence=0.75),
            Opening(id="o2", wall="w9", kind="window", offset=250, width=200),
        ],
        rooms=[
            Room(id="r1", anchor=(200, 250), type="bedroom", name="Bedroom 1"),
            Room(id="r2", anchor=(680, 280), type="living_room"),
            Room(id="r3", anchor=(200, 570), type="bathroom", origin="inferred"),
            Room(id="r4", anchor=(500, 570), type="kitchen"),
            Room(id="r5", anchor=(800, 780), type="balcony"),
        ],
        symbols=[Symbol(id="s1", type="bed", centre=(200, 300), width=160, depth=200, angle=120)],
        labels=[Label(id="t1", text="寝室 <1>", type="room_name", centre=(200, 200), width=90, depth=20)],
        dimensions=[Dimension(id="m1", start=(0, -50), end=(800, -50), metres=8)],
    )


def two_storeys():
    """The upper floor is 6 m by 4 m between centre lines, at another scale that is only estimated."""
    upper = box_floor(300, 200, metres_per_unit=0.02, scale_source="estimated", name="Attic", ceiling_metres=2.2)
    return Plan(floors=[house(), upper.model_copy(update={"id": "f2"})])
