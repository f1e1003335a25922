"""The server's self-signed certificates: one that clients pin, and one that browsers take."""

import re
import ssl
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from hashlib import sha256
from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from nox_server.settings import CERTIFICATE_FILE, WEB_CERTIFICATE_FILE
from nox_server.storage.key_files import load_key

# Elsewhere it is imported late, because it is large and seldom needed.
if TYPE_CHECKING:
    from cryptography import x509

_CERTIFICATE = re.compile(f"{ssl.PEM_HEADER}.*?{ssl.PEM_FOOTER}", re.DOTALL)
# RFC 5280's way of saying that it never expires.
_FOR_EVER = datetime(2000, 1, 1, tzinfo=UTC), datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC)
# Apple's devices refuse one that is valid for more than 825 days.
_WEB_LIFE, _WEB_RENEWAL = timedelta(days=820), timedelta(days=365)


class Certificate(NamedTuple):
    context: ssl.SSLContext
    fingerprint: str


def load_certificate(data: Path) -> Certificate:
    """Load the game port's certificate. Clients pin it, so it is made only once."""
    return load_key(data / CERTIFICATE_FILE, partial(_self_signed, *_FOR_EVER), _read)


def load_web_certificate(data: Path, hosts: Sequence[str]) -> Certificate:
    """Load the web door's certificate, made anew if it is old or lacks the first of `hosts`."""
    from cryptography import x509

    path, now = data / WEB_CERTIFICATE_FILE, datetime.now(UTC)
    with suppress(OSError, ValueError, x509.ExtensionNotFound):
        old = x509.load_pem_x509_certificate(path.read_bytes())
        names = old.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        outdated = old.not_valid_after_utc < now + _WEB_RENEWAL or _name(hosts[0]) not in names
        # One that the host has put there is theirs to renew.
        if outdated and old.issuer == _issuer():
            path.unlink()
    # From yesterday, for a phone whose clock is behind.
    make = partial(_self_signed, now - timedelta(days=1), now + _WEB_LIFE, hosts)
    return load_key(path, make, _read)


def _read(path: Path) -> Certificate:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.load_cert_chain(path)
    first = _CERTIFICATE.findall(path.read_bytes().decode(errors="replace"))[0]
    return Certificate(context, sha256(ssl.PEM_cert_to_DER_cert(first)).hexdigest())


def _issuer() -> "x509.Name":
    from cryptography import x509

    return x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "nox-server")])


def _name(host: str) -> "x509.GeneralName":
    from cryptography import x509

    with suppress(ValueError):
        return x509.IPAddress(ip_address(host.partition("%")[0]))
    return x509.DNSName(host)


def _self_signed(start: datetime, end: datetime, hosts: Sequence[str] = ()) -> bytes:
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    builder = x509.CertificateBuilder(
        issuer_name=_issuer(),
        subject_name=_issuer(),
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=start,
        not_valid_after=end,
    )
    if hosts:
        names = x509.SubjectAlternativeName(_name(host) for host in hosts if host.isascii())
        usage = x509.ExtendedKeyUsage([x509.oid.ExtendedKeyUsageOID.SERVER_AUTH])
        builder = builder.add_extension(names, critical=False).add_extension(usage, critical=False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private + builder.sign(key, hashes.SHA256()).public_bytes(pem)
