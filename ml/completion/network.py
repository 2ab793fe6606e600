"""The encoder and the three cascaded decoders of Hosseini and Furukawa (2022), over geometry tokens."""

from typing import Literal, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from ml.completion import attention
from ml.completion.attention import PAIR_WIDTH, WIDTH, Layer, PairEncoding, Things, in_frame, rows, shape_features
from ml.completion.homes import CLASSES, MASK_SIZE, NO_ROOM
from ml.completion.tokens import CONTEXT_SIZE, Kind, Tokens

GUESSES = 4
PLACES = 8  # round a room: the two halves of each side
INDIRECT_QUERIES, DOOR_QUERIES, FREE_QUERIES = 7, 7, 24
LEAST_SPREAD_METRES = 0.025
Job = Literal["direct", "indirect", "doors", "all"]


class Prediction(NamedTuple):
    """For each (batch, query), whether it is there at all, and a mixture of GUESSES at what it is."""

    presence: Tensor  # logit
    shares: Tensor  # (..., GUESSES) log-probabilities
    classes: Tensor  # (..., GUESSES, classes) log-probabilities
    boxes: Tensor  # (..., GUESSES, 4)
    spreads: Tensor  # (..., GUESSES, 4): the scale of each side's Laplace distribution
    masks: Tensor  # (..., MASK_SIZE ** 2) logits over the box


class Stage(NamedTuple):
    job: Job
    queries: Things  # where each started: a door, or a place on a room's side
    predictions: list[Prediction]  # by layer
    places: Things | None = None  # all that were on offer; their states are logits


class Encoder(nn.Module):
    def __init__(self, layers: int) -> None:
        super().__init__()
        self.kind_stem = nn.Embedding(len(Kind), WIDTH)
        self.class_stem = nn.Embedding(2 * len(CLASSES), WIDTH)
        self.shape_stem = nn.Linear(attention.SHAPE_SIZE, WIDTH)
        self.pairs = PairEncoding()
        self.own_doors = nn.Linear(PAIR_WIDTH + WIDTH, WIDTH)
        self.layers = nn.ModuleList(Layer() for _ in range(layers))
        for table in (self.kind_stem, self.class_stem):
            nn.init.normal_(table.weight, std=0.3)

    def forward(self, tokens: Tokens) -> Things:
        states = self.kind_stem(tokens.kinds) + self.shape_stem(shape_features(tokens.boxes, tokens.directions))
        states = states + self.class_stem(tokens.classes) + self.class_stem(len(CLASSES) + tokens.owner_classes)
        things = Things(states, tokens.boxes, tokens.directions, tokens.kinds != Kind.PADDING)
        mine, theirs = tokens.rooms[:, :, None, :1], tokens.rooms[:, None]
        is_linked = ((mine == theirs) & (mine != NO_ROOM)).any(dim=-1)
        pairs = self.pairs(things, things, is_linked)
        is_door = (tokens.kinds >= Kind.INNER_OPENING) & (tokens.kinds <= Kind.DOOR_ONWARD)
        own = (is_linked & is_door[:, None] & (tokens.kinds == Kind.ROOM)[..., None]).float()
        states = states + self.own_doors(torch.cat([(own[:, :, None] @ pairs)[:, :, 0], own @ states], dim=-1)) / 3
        for layer in self.layers:
            states = layer(states, things._replace(states=states), pairs)
        return things._replace(states=states)


class Decoder(nn.Module):
    """Each layer moves its queries to their likeliest boxes, and the next looks around from there."""

    def __init__(self, layers: int) -> None:
        super().__init__()
        self.pairs = PairEncoding()
        self.place_stem = nn.Linear(attention.SHAPE_SIZE + 4, WIDTH)
        self.layers = nn.ModuleList(Layer() for _ in range(layers))
        self.norm = nn.LayerNorm(WIDTH)
        self.head = nn.Linear(WIDTH, GUESSES * (1 + len(CLASSES) + 8) + 1 + MASK_SIZE**2)
        cells = np.arange(MASK_SIZE**2).reshape(MASK_SIZE, MASK_SIZE)
        self.cell_orders: Tensor
        orders = np.stack([np.rot90(cells, -turns).ravel() for turns in range(4)])
        self.register_buffer("cell_orders", torch.from_numpy(orders), persistent=False)
        with torch.no_grad():
            self.head.weight *= 0.3
            self.head.bias.normal_(std=0.3)

    def forward(self, queries: Things, starts: Tensor, memory: Things) -> tuple[Things, list[Prediction]]:
        predictions = []
        for layer in self.layers:
            reach = in_frame(queries.boxes - starts, queries.directions) / 2
            place = torch.cat([shape_features(queries.boxes, queries.directions), reach], dim=-1)
            queries = queries._replace(states=queries.states + self.place_stem(place))
            keys = memory.join(queries)
            queries = queries._replace(states=layer(queries.states, keys, self.pairs(queries, keys)))
            predictions.append(found := self._predict(queries))
            best = found.shares.argmax(dim=-1)[..., None, None].expand(-1, -1, 1, 4)
            queries = queries._replace(boxes=found.boxes.gather(2, best)[:, :, 0].detach())
        return queries, predictions

    def _predict(self, queries: Things) -> Prediction:
        outputs = self.head(self.norm(queries.states))
        presence, masks, guesses = outputs.tensor_split([1, 1 + MASK_SIZE**2], dim=-1)
        shares, moves, spreads, classes = guesses.unflatten(-1, (GUESSES, -1)).tensor_split([1, 5, 9], dim=-1)
        back = -queries.directions[..., None]
        return Prediction(
            presence[..., 0],
            shares[..., 0].log_softmax(dim=-1),
            classes.log_softmax(dim=-1),
            queries.boxes[:, :, None] + in_frame(moves, back),
            LEAST_SPREAD_METRES + in_frame(nn.functional.softplus(spreads - 1), back),
            masks.gather(-1, self.cell_orders[queries.directions]),
        )


class Spawner(nn.Module):
    """Starts new queries at the most promising places on the sides of rooms."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self.count = count
        self.norm = nn.LayerNorm(WIDTH)
        self.head = nn.Linear(WIDTH, PLACES)
        self.inherit = nn.Linear(WIDTH, WIDTH)
        self.place_stem = nn.Embedding(PLACES, WIDTH)
        nn.init.normal_(self.place_stem.weight, std=0.3)

    def forward(self, rooms: Things) -> tuple[Things, Things]:
        """The queries, and all the places."""
        numbers = torch.arange(PLACES, device=rooms.boxes.device)
        directions = (rooms.directions[..., None] + numbers // 2) % 4
        front, right, _, left = in_frame(rooms.boxes[:, :, None].expand(-1, -1, PLACES, -1), directions).unbind(-1)
        middle, is_right = (right - left) / 2, numbers % 2 == 0
        halves = torch.stack([front, right.where(is_right, middle), -front, (-middle).where(is_right, left)], dim=-1)
        states = self.norm(rooms.states)
        is_real = rooms.is_real.repeat_interleave(PLACES, dim=1)
        logits = self.head(states).flatten(1).masked_fill(~is_real, -30)
        places = Things(logits, in_frame(halves, -directions).flatten(1, 2), directions.flatten(1), is_real)
        chosen = logits.topk(self.count).indices
        inherited = self.inherit(rows(states, chosen // PLACES)) + self.place_stem(chosen % PLACES)
        return places.pick(chosen)._replace(states=inherited), places


class CompletionNetwork(nn.Module):
    def __init__(self, has_cascade: bool = True) -> None:
        """Without the cascade, one decoder of free queries finds everything, as in DETR."""
        super().__init__()
        self.has_cascade = has_cascade
        self.encoder = Encoder(2)
        self.context_stem = nn.Linear(CONTEXT_SIZE, WIDTH)
        self.sight_stem = nn.Linear(attention.SIGHT_SIZE, WIDTH)
        if has_cascade:
            self.direct, self.indirect, self.doors = Decoder(2), Decoder(3), Decoder(2)
            self.indirect_spawner, self.door_spawner = Spawner(INDIRECT_QUERIES), Spawner(DOOR_QUERIES)
        else:
            self.free_stem, self.only = nn.Embedding(FREE_QUERIES, WIDTH), Decoder(7)

    def forward(self, tokens: Tokens) -> list[Stage]:
        seen = self.encoder(tokens)
        walls = seen._replace(is_real=tokens.kinds == Kind.EDGE)

        def started(queries: Things, depth: float) -> Things:
            hints = self.context_stem(tokens.context)[:, None] + self.sight_stem(
                attention.sight_features(queries, walls)
            )
            forward = nn.functional.one_hot(queries.directions, 4)
            return queries._replace(states=queries.states + hints, boxes=queries.boxes + depth * forward)

        if not self.has_cascade:
            free = seen.pick(tokens.kinds.new_zeros(len(tokens.kinds), FREE_QUERIES))
            middle = (free.boxes - free.boxes.roll(2, -1)) / 2
            free = free._replace(states=free.states + self.free_stem.weight, boxes=middle + 0.5)
            return [Stage("all", free, self.only(started(free, 0), free.boxes, seen)[1])]
        doors = _those(seen, tokens.kinds == Kind.DOOR_ONWARD)
        given = _those(seen, (tokens.kinds == Kind.ROOM) | (tokens.kinds == Kind.ROOM_WITH_UNKNOWN_DOORS))
        direct, first = self.direct(started(doors, 1), doors.boxes, seen)
        beyond, room_places = self.indirect_spawner(given.join(direct))
        rooms, second = self.indirect(direct.join(started(beyond, 1)), doors.join(beyond).boxes, seen)
        count = doors.boxes.shape[1]
        likely = rooms._replace(is_real=rooms.is_real & (second[-1].presence > -1))
        unseen, door_places = self.door_spawner(given.join(likely))
        _, third = self.doors(started(unseen, 0), unseen.boxes, seen.join(likely))
        return [
            Stage("direct", doors, first + [Prediction(*(field[:, :count] for field in layer)) for layer in second]),
            Stage(
                "indirect",
                beyond,
                [Prediction(*(field[:, count:] for field in layer)) for layer in second],
                room_places,
            ),
            Stage("doors", unseen, third, door_places),
        ]


def _those(things: Things, is_wanted: Tensor) -> Things:
    count = max(1, int(is_wanted.sum(dim=1).max()))
    order = is_wanted.int().argsort(dim=1, descending=True, stable=True)[:, :count]
    return things._replace(is_real=is_wanted).pick(order)
