"""The data and losses that train the completion network."""
