"""The names of the parties to a protocol."""

from .errors import InputError

Identity = str | bytes


def encode_identity(identity: Identity, limit: int) -> bytes:
    """1 to `limit` bytes. Text is UTF-8, as it stands: it is not normalised."""
    try:
        data = identity.encode() if isinstance(identity, str) else identity
    except UnicodeEncodeError:
        raise InputError("the identity is not valid Unicode") from None
    if not 0 < len(data) <= limit:
        raise InputError(f"an identity has 1 to {limit} bytes, not {len(data)}")
    return data
