"""The mesh that the OBJ and the GLB share: metres, y up."""

from webapp.exports.model.building import ESTIMATED_NOTE, Storey, storeys
from webapp.exports.model.finishes import colour_of

__all__ = ["ESTIMATED_NOTE", "Storey", "colour_of", "storeys"]
