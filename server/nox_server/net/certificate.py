"""The server's self-signed certificate. Clients pin its fingerprint, so it is made only once."""

import re
import ssl
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from nox_server.settings import CERTIFICATE_FILE
from nox_server.storage.key_files import load_key

_CERTIFICATE = re.compile(f"{ssl.PEM_HEADER}.*?{ssl.PEM_FOOTER}", re.DOTALL)


class Certificate(NamedTuple):
    context: ssl.SSLContext
    fingerprint: str


def load_certificate(data: Path) -> Certificate:
    return load_key(data / CERTIFICATE_FILE, _self_signed, _read)


def _read(path: Path) -> Certificate:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.load_cert_chain(path)
    first = _CERTIFICATE.findall(path.read_bytes().decode(errors="replace"))[0]
    return Certificate(context, sha256(ssl.PEM_cert_to_DER_cert(first)).hexdigest())


def _self_signed() -> bytes:
    # Imported here because it is large and needed once.
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "nox-server")])
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime(2000, 1, 1, tzinfo=UTC),
        # RFC 5280's way of saying that it never expires.
        not_valid_after=datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC),
    ).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private + certificate.public_bytes(pem)
