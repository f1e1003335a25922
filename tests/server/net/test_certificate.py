from datetime import timedelta

from cryptography import x509

from nox_server.net import certificate
from nox_server.net.certificate import load_certificate, load_web_certificate


def test_the_web_doors_is_one_that_apple_takes(tmp_path):
    made = load_web_certificate(tmp_path, ["192.168.1.20", "fe80::1%eth0", "attic.local", "ünï"])
    assert made.fingerprint != load_certificate(tmp_path).fingerprint
    read = x509.load_pem_x509_certificate((tmp_path / "web.pem").read_bytes())
    names, usage = (extension.value for extension in read.extensions)
    assert [str(name.value) for name in names] == ["192.168.1.20", "fe80::1", "attic.local"]
    assert list(usage) == [x509.oid.ExtendedKeyUsageOID.SERVER_AUTH]
    assert read.not_valid_after_utc - read.not_valid_before_utc <= timedelta(days=825)


def test_it_is_kept_until_the_address_changes_or_it_grows_old(tmp_path, monkeypatch):
    def fingerprint(*hosts):
        return load_web_certificate(tmp_path, hosts).fingerprint

    first = fingerprint("10.0.0.1", "attic")
    assert fingerprint("10.0.0.1", "10.0.0.9") == fingerprint("attic") == first
    assert (moved := fingerprint("10.0.0.2")) != first
    monkeypatch.setattr(certificate, "_WEB_RENEWAL", timedelta(days=900))
    assert fingerprint("10.0.0.2") != moved
