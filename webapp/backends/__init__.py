"""What Floorsmith adds to the database, cache and storage backends that it uses."""
