"""Parts the image into rooms, the outside, and the solid between them, sealing gaps in doubtful walls."""

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ml.recognition.classes import STRUCTURE_STRIDE, WORKING_METRES_PER_PIXEL, Structure
from ml.recognition.maps import Floats, Maps, enlarged

Labels = NDArray[np.int32]
Mask = NDArray[np.bool_]
METRE = 1 / WORKING_METRES_PER_PIXEL
SOLID = 0.5
SURELY_CLEAR = 0.15
NARROWEST_PASSAGE = 0.42 * METRE
# A gap stays sealed when the network's belief in a barrier across it averages this much.
SEALED_BELIEF = 0.44
SMALLEST_ROOM = 0.2 * METRE**2
SMALLEST_UNWALLED_ROOM = 2.0 * METRE**2
# Of the pixels that hint at a barrier, this share is sure on real plans (0.45 to 0.9) and not on photographs.
LEAST_SHARPNESS = 0.36
END_POINT_HEAT = 0.45
LEAST_END_POINT_AREA = 8


def find_solid(maps: Maps) -> Mask:
    """Everything that bounds a room or stands in one, at the image's size."""
    barrier = enlarged(maps.barrier)
    indoors = enlarged(maps.structure[Structure.ROOM] - maps.structure[Structure.OUTSIDE])
    spaces = _merge_open_neighbours(_basins(barrier), barrier)
    spaces = _split_off_outside(spaces, indoors, barrier < SOLID)
    solid = (barrier >= SOLID) | _borders(spaces)
    solid[[0, -1]] = solid[:, [0, -1]] = False
    count, spaces = _parts(~solid)
    areas = np.bincount(spaces.ravel(), minlength=count)
    is_room = np.bincount(spaces.ravel(), indoors.ravel(), count) > 0
    is_room[[0, spaces[0, 0]]] = False
    is_speck = areas < SMALLEST_ROOM
    solid |= is_speck[spaces]
    rooms = (is_room & ~is_speck)[spaces]
    return _touching(solid, rooms) & _believable(solid | rooms, maps)


def _basins(barrier: Floats) -> Labels:
    """Every pixel, given to the nearest core of clear floor. Cores do not reach through narrow or doubtful gaps."""
    clear = cv2.distanceTransform((barrier < SURELY_CLEAR).view(np.uint8), cv2.DIST_L2, 3)
    cores = clear > NARROWEST_PASSAGE / 2
    # A space too narrow to have a core, such as a cupboard, is its own.
    count, spaces = _parts(barrier < SOLID)
    has_core = np.bincount(spaces[cores], minlength=count) > 0
    cores |= ~has_core[spaces] & (spaces > 0)
    _, seeds = _parts(cores)
    basins, can_enter = seeds.astype(np.float32), spaces > 0
    for _ in range(round(NARROWEST_PASSAGE * 1.5)):
        grown = cv2.dilate(basins, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
        np.copyto(basins, grown, where=can_enter & (basins == 0))
    return basins.astype(np.int32)


def _merge_open_neighbours(basins: Labels, barrier: Floats) -> Labels:
    count = int(basins.max()) + 1
    pairs, beliefs = [], []
    for here, there, belief in (
        (basins[1:], basins[:-1], barrier[1:]),
        (basins[:, 1:], basins[:, :-1], barrier[:, 1:]),
    ):
        meets = (here != there) & (here > 0) & (there > 0)
        pairs.append(np.minimum(here[meets], there[meets]) * count + np.maximum(here[meets], there[meets]))
        beliefs.append(cv2.dilate(belief, np.ones((5, 5), np.uint8))[meets])
    keys, pair_of, lengths = np.unique(np.concatenate(pairs), return_inverse=True, return_counts=True)
    mean_beliefs = np.bincount(pair_of, np.concatenate(beliefs), len(keys)) / lengths
    is_open = (lengths > NARROWEST_PASSAGE) & (mean_beliefs < SEALED_BELIEF)
    links = sparse.coo_array((np.ones(is_open.sum()), divmod(keys[is_open], count)), shape=(count, count))
    groups: Labels = sparse.csgraph.connected_components(links, directed=False)[1]
    return groups[basins]


def _split_off_outside(spaces: Labels, indoors: Floats, is_clear: Mask) -> Labels:
    """A terrace with no railing, or a room whose wall was missed, is open to the outside and must be cut from it."""
    outside = spaces == spaces[0, 0]
    leaning = cv2.blur(indoors * is_clear, (9, 9)) > 0.05
    size = 2 * round(NARROWEST_PASSAGE * 0.6) + 1
    patches = cv2.morphologyEx((outside & leaning).view(np.uint8), cv2.MORPH_OPEN, np.ones((size, size), np.uint8))
    count, parts = _parts(patches > 0)
    is_kept = np.bincount(parts[patches > 0], minlength=count) > SMALLEST_UNWALLED_ROOM
    return np.where(is_kept[parts], parts + spaces.max(), spaces)


def _borders(spaces: Labels) -> Mask:
    """Three pixels wide, wherever two spaces touch."""
    highest = cv2.dilate(spaces.astype(np.float32), np.ones((4, 4), np.uint8))
    lowest = cv2.erode(np.where(spaces > 0, spaces, np.inf).astype(np.float32), np.ones((4, 4), np.uint8))
    return np.asarray(highest > lowest)


def _touching(solid: Mask, rooms: Mask) -> Mask:
    """Leaves out logos and scraps of the building next door, which bound no room."""
    count, parts = _parts(solid)
    contact = np.bincount(
        parts[(cv2.dilate(rooms.view(np.uint8), np.ones((3, 3), np.uint8)) > 0) & solid], minlength=count
    )
    return (contact > 0.8 * METRE)[parts]


def _believable(buildings: Mask, maps: Maps) -> Mask:
    """A drawn building has crisp walls and a door or window. Photographs, tables and title blocks do not."""
    count, parts = _parts(cv2.dilate(buildings.view(np.uint8), np.ones((7, 7), np.uint8)) > 0)
    sure, hinted, end_points = (
        np.bincount(parts[::STRUCTURE_STRIDE, ::STRUCTURE_STRIDE][mask], minlength=count)
        for mask in (maps.barrier > 0.85, maps.barrier > 0.2, maps.end_points.max(axis=0) > END_POINT_HEAT)
    )
    return np.asarray(((sure > LEAST_SHARPNESS * hinted) & (end_points > LEAST_END_POINT_AREA))[parts])


def _parts(mask: Mask) -> tuple[int, Labels]:
    """How many labels there are, and each pixel's; 0 is what the mask leaves out."""
    count, labels = cv2.connectedComponents(mask.view(np.uint8), connectivity=4)
    return count, np.asarray(labels, np.int32)
