import pytest

from ml.recognition.text.vocabulary import floor_level, may_be_misspelt, room_types

NAMES = {
    "bedroom": [
        "BEDROOM 2",
        "Master Bedrm",
        "Chambre 1",
        "Schlafzimmer",
        "Slaapkamer",
        "Dormitorio",
        "MH",
        "主卧",
        "洋室",
    ],
    "kitchen": ["Kitchen", "KITCHFN", "Cuisine", "KÜCHE", "Keuken", "Cocina", "KK", "厨房", "キッチン"],
    "living_room": ["Reception Room", "Séjour", "SEJOUR", "Wohnen", "Woonkamer", "Salón", "0H", "客厅", "ＬＤＫ"],
    "bathroom": ["En-suite", "S.d.B.", "Bad", "Badkamer", "Baño", "KPH", "卫生间", "浴室"],
    "closet": ["W.I.C.", "Placard", "VH", "押入"],
}


@pytest.mark.parametrize(("name", "use"), [(name, use) for use, names in NAMES.items() for name in names])
def test_a_name_gives_its_type(name, use):
    assert room_types(name) == (use,)


def test_a_combined_name_gives_each_use():
    assert room_types("Kitchen / Dining Room") == ("kitchen", "dining_room")


@pytest.mark.parametrize("text", ["", "4.67m x 3.29m", "2H+K", "3LDK", "Total floor area", "Scale", "N"])
def test_other_text_is_no_name(text):
    assert room_types(text) == ()


@pytest.mark.parametrize(
    ("caption", "level"),
    [
        ("Lower Ground Floor", -1),
        ("GROUND FLOOR", 0),
        ("Rez-de-chaussée", 0),
        ("1st Floor", 1),
        ("2階", 2),
        ("2. krs", 2),
        ("Floor area 54 sq m", None),
        ("Bedroom 2", None),
    ],
)
def test_a_caption_gives_its_level(caption, level):
    assert floor_level(caption) == level


def test_only_a_name_with_a_strange_word_is_worth_reading_again():
    texts = ["Ktchen", "Bedroo", "Fift Floor", "Reption Room / Kitchen", "Bedroom 2", "Ground Floor", "Scale 1:100"]
    assert [text for text in texts if may_be_misspelt(text)] == texts[:4]
