"""Reads data sets back with other programs than their writer."""

import gc
import json
import tarfile
import tracemalloc
from collections import Counter

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from ml.datasets.fingerprints import LEAST_LIKENESS, Fingerprint
from ml.datasets.labels import sheet_labels
from ml.datasets.layers import LAYERS, only
from ml.datasets.targets import folder_target, tar_target
from ml.datasets.writer import Sample, write_dataset
from ml.evaluation.drawings import Drawing
from ml.plan.geojson import from_geojson
from ml.plan.geometry import FloorGeometry
from tests.plans import similarities
from tests.reviewed import SIZE, picture, seen_house
from tests.tiles import tiled_home

LABELS = sheet_labels([seen_house()], *SIZE)
X, Y = np.meshgrid(np.arange(SIZE[0]) + 0.5, np.arange(SIZE[1]) + 0.5)


def sample(name, layers=LAYERS):
    return Sample(name, "train", b"picture", only(LABELS, layers), "abc123", is_checked=True)


def overlap(mask, shape):
    wanted = shapely.contains_xy(shape, X, Y)
    return (mask & wanted).sum() / (mask | wanted).sum()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("set")
    write_dataset([sample("whole"), sample("rooms", ["rooms"])], folder_target(folder), {})
    return folder / "train"


def test_masks_give_each_pixel_the_class_that_the_manifest_names(folder):
    classes, drawing = json.loads((folder.parent / "manifest.json").read_text())["classes"], Drawing(LABELS)

    def mask(layer, *names):
        numbers = [int(number) for number, name in classes[layer].items() if name in names]
        return np.isin(Image.open(folder / "masks" / layer / "whole.png"), numbers)

    for room in drawing.select("room"):
        assert overlap(mask("rooms", room.type), room.shape) > 0.98
    assert overlap(mask("walls", "wall", "load_bearing_wall"), drawing.walls) > 0.93
    assert overlap(mask("openings", "entrance_door"), shapely.box(297.5, 45, 342.5, 55)) > 0.95


def test_pycocotools_reads_rooms_with_their_holes(folder):
    coco = COCO(folder / "coco/rooms.json")
    assert [image["file_name"] for image in coco.loadImgs(coco.getImgIds())] == ["whole.jpg", "rooms.jpg"]
    rooms = Drawing(LABELS).select("room")
    for annotation, room in zip(coco.imgToAnns[1], rooms, strict=True):
        assert coco.cats[annotation["category_id"]]["name"] == room.type
        assert overlap(coco.annToMask(annotation) > 0, room.shape) > 0.98
    assert not coco.annToMask(coco.imgToAnns[1][1])[310, 500]  # the living room's column


@pytest.mark.parametrize(("layer", "count"), [("openings", 6), ("symbols", 1), ("text", 1), ("dimensions", 1)])
def test_each_coco_file_lists_only_images_that_cover_it_and_can_be_scored_against(folder, layer, count):
    coco = COCO(folder / f"coco/{layer}.json")
    assert (len(coco.imgs), len(coco.anns)) == (1, count)
    found = coco.loadRes([annotation | {"score": 1} for annotation in coco.anns.values()])
    scores = COCOeval(coco, found, "segm")
    scores.evaluate()
    scores.accumulate()
    scores.summarize()
    assert scores.stats[0] == pytest.approx(1)


def test_scale_marks_have_their_ends_and_length(folder):
    [mark] = COCO(folder / "coco/dimensions.json").anns.values()
    assert (mark["keypoints"], mark["attributes"]) == ([70, 25, 2, 470, 25, 2], {"metres": 8})


def test_a_pair_hides_the_rooms_that_its_truth_marks_and_keeps_their_size(folder):
    areas = sorted(room.outline.area for room in FloorGeometry(seen_house()).rooms)
    paths = sorted((folder / "completion/partial").iterdir())
    assert [path.name for path in paths] == ["whole_1a.geojson", "whole_1b.geojson"]
    for path in paths:
        partial, truth = Drawing.read(path), Drawing.read(folder / "completion/truth" / path.name)
        assert partial.data["features"] == [f for f in truth.data["features"] if not f["properties"].get("inferred")]
        assert sorted(room.shape.area for room in truth.select("room")) == pytest.approx(areas, rel=1e-3)
        seen, doors = partial.select("room"), partial.area_of("door").buffer(12)
        assert 2 <= len(seen) < len(areas)
        assert (partial.area_of("room") | doors).geom_type == "Polygon"  # joined by their doors
        assert len(from_geojson(partial.data).floors[0].rooms) == len(seen)
        for room in truth.select("room"):
            middles = [door.shape.centroid for door in partial.select("door")]
            is_reached = any(room.shape.distance(middle) < 12 for middle in middles)
            assert room.members.get("direct", True) == is_reached


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.data(), similarities)
def test_no_half_finished_plan_stops_an_export(data, placing):
    floor = seen_house()
    for layer in ("rooms", "openings", "walls"):
        elements = getattr(floor, layer)
        gone = data.draw(st.sets(st.sampled_from([one.id for one in elements]), max_size=6))
        setattr(floor, layer, [one for one in elements if one.id not in gone])
    walls = {wall.id for wall in floor.walls}
    floor.openings = [opening for opening in floor.openings if opening.wall in walls] * data.draw(st.integers(0, 1))
    floor.source.transform = placing
    floor.scale.metres_per_unit *= data.draw(st.sampled_from([1, 0.01, 100]))
    labels, paths = only(sheet_labels([floor], *SIZE), LAYERS), []
    write_dataset([Sample("a", "test", b"", labels, "", is_checked=True)], lambda path, *_: paths.append(path), {})
    assert {"test/masks/walls/a.png", "test/coco/rooms.json", "manifest.json"} <= set(paths)


def test_memory_does_not_grow_with_the_number_of_plans(tmp_path):
    sizes, one = [], sample("one", ["symbols", "text"])

    def samples():
        for number in range(301):
            if number in (100, 300):
                gc.collect()
                sizes.append(tracemalloc.get_traced_memory()[0])
            yield one

    tracemalloc.start()
    try:
        with tarfile.open(tmp_path / "set.tar", "w") as archive:
            write_dataset(samples(), tar_target(archive, "set"), {})
    finally:
        tracemalloc.stop()
    assert (sizes[1] - sizes[0]) / 200 < 100  # bytes a plan; keeping only the archive's index takes over 500


def test_different_pictures_spread_over_the_splits_and_plans_of_one_style_are_told_apart():
    splits = Counter(Fingerprint(picture(seed, (75, 60))).first_split() for seed in range(300))
    assert 220 < splits["train"] < 260
    assert min(splits["validation"], splits["test"]) > 15
    prints = [Fingerprint(tiled_home(seed)[0]) for seed in range(4)]
    likeness = np.array([one.likeness([bytes(other) for other in prints]) for one in prints])
    assert ((likeness >= LEAST_LIKENESS) == np.eye(4)).all()
