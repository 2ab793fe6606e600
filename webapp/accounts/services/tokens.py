from webapp.accounts.keys import digest_of, new_key
from webapp.accounts.models import User
from webapp.errors import Conflict

MAX_TOKENS = 50


def create_token(user: User, name: str) -> str:
    """Returns the key, which cannot be had again."""
    if user.api_tokens.count() >= MAX_TOKENS:
        raise Conflict(f"An account may have at most {MAX_TOKENS} tokens. Revoke one first.")
    key = f"fs_{new_key()}"
    user.api_tokens.create(name=name, digest=digest_of(key), ending=key[-4:])
    return key
