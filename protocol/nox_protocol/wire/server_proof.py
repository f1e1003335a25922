"""How a client makes sure that a server is the one that issued its token, before it sends it.

A server's id is public, so anyone could claim it. With each token the server hands out a seal
that it can work out again from the token's label; proving that it knows the seal reveals neither.
"""

import hmac
from hashlib import sha256


def label_of(token: str) -> str:
    return sha256(f"label:{token}".encode()).hexdigest()


def proof(seal: str, challenge: str) -> str:
    return hmac.new(seal.encode(), challenge.encode(), sha256).hexdigest()


def certificate_proof(seal: str, fingerprint: str) -> str:
    """A proof bound to the certificate, so that somebody in the middle cannot relay it."""
    return proof(f"certificate:{seal}", fingerprint)
