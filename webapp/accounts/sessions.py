from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    """A quoted cookie can spell a NUL, which PostgreSQL refuses even to look for."""

    def __init__(self, session_key: str | None = None) -> None:
        super().__init__(session_key if session_key and session_key.isalnum() else None)
