"""One layer as a COCO file. COCO cannot say that an image is only partly labelled, so layers do not share a file."""

from contextlib import ExitStack
from itertools import pairwise
from typing import Any

import shapely

from ml.datasets.classes import CLASSES, Instance, instances, polygons
from ml.datasets.spool import SpooledList
from ml.evaluation.drawings import Drawing

COCO_LAYERS = ("rooms", "openings", "symbols", "text", "dimensions")
LAYERS_WITH_ENDS = ("openings", "dimensions")
ATTRIBUTES = ("leaf", "hinge", "swing", "angle", "text", "metres")
HIDDEN, VISIBLE = 1, 2


class Coco:
    def __init__(self, layer: str, stack: ExitStack) -> None:
        self.layer, self.images, self.annotations = layer, SpooledList(stack), SpooledList(stack)

    def add(self, file_name: str, drawing: Drawing) -> None:
        (width, height), image_id = drawing.data["image"], self.images.length + 1
        image = {"id": image_id, "file_name": file_name, "width": width, "height": height}
        self.images.append(image | {name: drawing.data[name] for name in {"metres_per_pixel"} & drawing.data.keys()})
        for instance in instances(drawing, self.layer):
            annotation = {"id": self.annotations.length + 1, "image_id": image_id} | _annotation(instance)
            if self.layer in LAYERS_WITH_ENDS:
                annotation |= _ends(instance, width, height)
            self.annotations.append(annotation)

    def members(self) -> dict[str, Any]:
        ends = {"keypoints": ["start", "end"], "skeleton": [[1, 2]]} if self.layer in LAYERS_WITH_ENDS else {}
        categories = [
            {"id": number, "name": name, "supercategory": self.layer} | ends
            for number, name in enumerate(CLASSES[self.layer], 1)
        ]
        return {
            "info": {"description": f"Floor plans reviewed in Floorsmith: {self.layer}"},
            "licenses": [],
            "categories": categories,
            "images": self.images,
            "annotations": self.annotations,
        }


def _annotation(instance: Instance) -> dict[str, Any]:
    left, top, right, bottom = instance.area.bounds
    pieces = [piece for polygon in polygons(instance.area) for piece in _without_holes(polygon)]
    return {
        "category_id": instance.number,
        "iscrowd": 0,
        "area": round(instance.area.area, 2),
        "bbox": [round(value, 2) for value in (left, top, right - left, bottom - top)],
        "segmentation": [shapely.get_coordinates(piece)[:-1].round(2).ravel().tolist() for piece in pieces],
        "attributes": {name: instance.item.members[name] for name in ATTRIBUTES if name in instance.item.members},
    }


def _ends(instance: Instance, width: int, height: int) -> dict[str, Any]:
    ends = shapely.get_coordinates(instance.item.shape)[[0, -1]].round(2).tolist()
    marks = [(x, y, VISIBLE if 0 <= x <= width and 0 <= y <= height else HIDDEN) for x, y in ends]
    return {"keypoints": [value for mark in marks for value in mark], "num_keypoints": 2}


def _without_holes(polygon: shapely.Polygon) -> list[shapely.Polygon]:
    """COCO's outlines cannot have any, so a room is cut into strips through each of its columns."""
    if not polygon.interiors:
        return [polygon]
    left, top, right, bottom = polygon.bounds
    cuts = sorted(hole.envelope.centroid.x for hole in polygon.interiors)
    strips = [shapely.box(start, top, end, bottom) for start, end in pairwise([left, *cuts, right])]
    return [shapely.Polygon(part.exterior) for strip in strips for part in polygons(polygon & strip)]
