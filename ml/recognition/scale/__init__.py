"""Works out how many metres a unit of the drawing is."""
