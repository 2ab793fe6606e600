"""What doors, windows and furniture are made of: one colour for drawings, and one for models."""

from ml.plan.document import Model


class Material(Model):
    drawn: str
    built: str


MATERIALS = {
    "wall": Material(drawn="#2b3138", built="#f2f0eb"),
    "inferred_wall": Material(drawn="#b4bbc4", built="#a58ce8"),
    "railing": Material(drawn="#ffffff", built="#b4bcc4"),
    "glass": Material(drawn="#e3f1fa", built="#a9d3ec"),
    "door": Material(drawn="#c99a62", built="#c99a62"),
    "wood": Material(drawn="#fbf5ea", built="#c7a57c"),
    "fabric": Material(drawn="#f1f3f5", built="#8497a6"),
    "linen": Material(drawn="#ffffff", built="#faf8f3"),
    "ceramic": Material(drawn="#ffffff", built="#fbfcfd"),
    "water": Material(drawn="#eef6fb", built="#c5dfec"),
    "metal": Material(drawn="#e3e6ea", built="#4b525b"),
    "leaf": Material(drawn="#dcebd5", built="#6f9c66"),
}
