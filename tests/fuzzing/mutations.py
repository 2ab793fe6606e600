"""Ways to damage a good input a little, so that it still gets past the first checks."""

import json

JUNK = [
    None, True, 0, -1, 1, 3, 0.5, 1e-9, 1e-300, 1e6, -1e6, 1e300, 10**30, float("nan"), "", "w1", "n1", "r1", "door",
    "wall", "room", "railing", "inferred", "\ud800", "\0", "<&\n", "x" * 600, [], [[]], [0, 0], [1, 0, 0, 1, 0, 0], {},
]  # fmt: skip


def damaged_bytes(dice, content):
    content = bytearray(content)
    for _ in range(dice.randint(1, 3)):
        # Headers and directories lie at the ends.
        end = min(len(content), 250)
        at = dice.choice([dice.randint(0, len(content)), dice.randint(0, end), len(content) - dice.randint(0, end)])
        junk = dice.choice([dice.randbytes(1), dice.randbytes(2), b"\xff" * 4, bytes(4), b"\x0c", b"\x0e", b"(", b"9"])
        content[at : at + dice.choice([len(junk)] * 6 + [0, 40])] = junk
    return bytes(content)


def damaged_json(dice, value):
    value = json.loads(json.dumps(value))
    for _ in range(dice.choice([1, 1, 2, 5])):
        spots = list(places(value))
        holder, key = dice.choice(spots)
        old, way = holder[key], dice.random()
        if type(old) in (int, float) and way < 0.7:
            holder[key] = dice.choice([-old, old * 10, old / 1000, old + 1e-7, old + dice.gauss(0, 5), old + 300, 0])
        elif way < 0.15:
            del holder[key]
        elif way < 0.3 and isinstance(holder, list):
            holder.append(json.loads(json.dumps(old)))
        elif way < 0.6:
            others = [other[name] for other, name in spots if name == key]
            holder[key] = json.loads(json.dumps(dice.choice(others)))
        else:
            holder[key] = json.loads(json.dumps(dice.choice(JUNK)))
    return value


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])
