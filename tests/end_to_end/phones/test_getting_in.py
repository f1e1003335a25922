"""Links, the invitation's key, browsers that cannot get in, and a real nginx."""

import json
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from http.client import HTTPSConnection
from pathlib import Path

import pytest

from nox_server.net.certificate import load_web_certificate
from tests.support.phone import open_web_door, short_table

MANUAL = (Path(__file__).parents[3] / "docs" / "hosting.md").read_text(encoding="utf-8")
RECIPE = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
NGINX = shutil.which("nginx", path="/usr/sbin:/usr/bin:/usr/local/bin")
needs_nginx = pytest.mark.skipif(not NGINX, reason="nginx is not installed")


def test_who_types_the_bare_address_is_asked_for_the_key_and_sends_no_password(phone, machine):
    server, link = open_web_door(machine, "--password", "sesame")
    ann, sent = phone(), []
    ann.page.on("request", lambda request: sent.append(request.post_data or ""))
    ann.arrive(link.rstrip("/0123456789") + re.search(r":(\d+)/", link)[1], "Ann")
    ann.page.get_by_text("What is the key?").wait_for()
    ann.page.keyboard.type("sesame\n")
    ann.page.get_by_text("It is not the password").wait_for()
    ann.write("0000 0000 0000")
    ann.page.get_by_text("not this server's key").wait_for()
    ann.write(server.wait_for(r"asks for a key, it is (.*)\n")[1])
    ann.wait_for("Play now")
    assert "sesame" not in "".join(sent)


@pytest.mark.parametrize("ending", ["/", "."])
def test_a_tables_link_survives_punctuation_and_every_question(phone, machine, ending):
    server, link = open_web_door(machine)
    code = short_table(machine, server)[1]
    guest = phone().arrive(link + code.lower() + ending, "x" * 21)
    guest.wait_for("at most 20")
    guest.write("Ann")
    guest.page.wait_for_selector("#answer")
    guest.write("Bob")
    guest.wait_for(f"(?s){code}.*2 of 6")


def test_a_browser_that_keeps_no_cookie_is_told_so(phone, machine):
    _, link = open_web_door(machine)
    ann = phone()

    def forget(route):
        answer = route.fetch()
        ann.context.clear_cookies()
        route.fulfill(body=answer.body())

    ann.page.route("**/knock", forget)
    ann.arrive(link, "Ann").wait_for("This browser blocks cookies")


def test_a_page_from_an_origin_that_is_refused_says_so(phone, machine):
    _, link = open_web_door(machine)
    ann = phone()
    ann.page.route(
        "**/knock", lambda route: route.fulfill(response=route.fetch(headers={"Origin": "null"}))
    )
    ann.page.goto(link)
    ann.wait_for("(?s)--public-url.*Try again")


@needs_nginx
def test_a_socket_that_never_opens_is_named_as_the_cause(phone, machine, listener):
    public = f"https://nox.localhost:{listener.getsockname()[1]}/nox/"
    server = machine.server("--web", 0, "--password", "sesame", "--public-url", public)
    door = server.wait_for(r"web door is listening on (\S+)")[1]
    location = re.sub(".*Upgrade.*", "", RECIPE.replace("127.0.0.1:7180", door))
    with nginx(machine.folder, listener, location):
        ann = phone().arrive(server.wait_for(r"opens (https\S+)")[1], "Ann")
        ann.wait_for("its WebSocket does not open")


@contextmanager
def nginx(folder, listener, location):
    load_web_certificate(folder, ["localhost"])
    temporary = (
        f"{each}_temp_path {folder};"
        for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"""daemon off; pid {folder}/nginx.pid; events {{}}
        http {{ access_log off; proxy_max_temp_file_size 0; {" ".join(temporary)}
            server {{ listen 127.0.0.1:{listener.getsockname()[1]} ssl;
                ssl_certificate {folder}/web.pem; ssl_certificate_key {folder}/web.pem;
                {location} }} }}"""
    )
    # It takes over a socket that listens already, so there is nothing to wait for.
    # Some builds crash on that without their master process.
    with subprocess.Popen(
        [NGINX, "-e", folder / "nginx.log", "-c", folder / "nginx.conf"],
        env={"NGINX": f"{listener.fileno()};"},
        pass_fds=[listener.fileno()],
    ) as process:
        try:
            yield
        finally:
            process.terminate()


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        yield listener


@needs_nginx
@pytest.mark.parametrize("path_is", ["taken off", "left on"])
def test_the_manuals_proxy_leads_to_a_table_and_tells_guests_apart(
    phone, machine, listener, path_is
):
    public = f"https://nox.localhost:{listener.getsockname()[1]}/nox/"
    server = machine.server("--web", 0, "--password", "sesame", "--public-url", public)
    door = server.wait_for(r"web door is listening on (\S+)")[1]
    link = server.wait_for(rf"opens ({re.escape(public)}\d+/)")[1]
    opening = "open\nquit\n"
    said = machine.run("nox-client", server.address, input=opening, NOX_PASSWORD="sesame").stdout
    code = re.search(r"[Tt]able ([A-Z]{4})", said)[1]
    location = RECIPE.replace("127.0.0.1:7180/", f"{door}/" if path_is == "taken off" else door)
    with nginx(machine.folder, listener, location):
        ann = phone().arrive(link + code, "Ann")
        ann.wait_for(code)
        (cookie,) = ann.context.cookies()
        assert (ann.page.url, cookie["path"], cookie["secure"]) == (public, "/nox/", True)
        # From another address, with one made up.
        proxy = HTTPSConnection(
            *listener.getsockname(),
            source_address=("127.0.0.9", 0),
            context=ssl._create_unverified_context(),
        )
        headers = {"Origin": public.removesuffix("/nox/"), "X-Forwarded-For": "11.0.0.2"}
        proxy.request("POST", "/nox/-/knock", '{"name": "Bob", "password": "no"}', headers)
        assert json.load(proxy.getresponse())["need"] == "password"
        server.wait_for("wrong password or key came from 127.0.0.9")


@needs_nginx
def test_a_proxy_that_the_server_was_not_told_of_gets_a_page_that_says_so(phone, machine, listener):
    server = machine.server("--web", 0, "--password", "sesame")
    door = server.wait_for(r"web door is listening on (\S+)")[1]
    with nginx(machine.folder, listener, RECIPE.replace("127.0.0.1:7180", door)):
        ann = phone()
        ann.page.goto(f"https://nox.localhost:{listener.getsockname()[1]}/nox/")
        ann.page.get_by_text("--public-url").wait_for()
