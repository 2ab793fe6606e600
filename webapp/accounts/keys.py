"""Secrets that are shown once, and stored only as a digest."""

import hashlib
import secrets


def new_key() -> str:
    return secrets.token_urlsafe(32)


def digest_of(key: str) -> str:
    """No salt or slow hash: a key has 256 random bits, so none can be guessed."""
    return hashlib.sha256(key.encode()).hexdigest()
