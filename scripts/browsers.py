"""Play a game on the page in Firefox and in WebKit, by clicks, with a reload on the way.

It needs Debian's firefox-esr and webkit2gtk-driver, geckodriver, a display and Selenium:

    xvfb-run uv run --with selenium -m scripts.browsers
"""

import sys
import tempfile
from pathlib import Path
from shutil import which

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

from tests.support.phone import GO_ON, MY_TURN, PICKED
from tests.support.process import ServerProcess


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = which("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(which("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def play(browser, link, name):
    # What is found may be redrawn before it is used.
    until = WebDriverWait(browser, 30, 0.1, [WebDriverException]).until

    def shown(selector):
        return browser.find_elements("css selector", selector)

    def click(selector, then):
        def done(_browser):
            if not shown(then):
                browser.find_element("css selector", selector).click()
            return WebDriverWait(browser, 3, 0.05).until(lambda _browser: shown(then))

        until(done)

    browser.get(link)
    until(lambda _: shown("#name"))[0].send_keys(name, Keys.ENTER)
    click(".lobby .primary", ".waiting")
    Select(shown("[name=target]")[0]).select_by_value("50")
    click("[data-do=bot]", ".seats li + li")
    click("[data-do=start]", MY_TURN)
    click("[data-card]", PICKED)
    browser.refresh()
    until(lambda _: shown(PICKED))
    click("[data-send=menu]", ".dialog")
    browser.back()
    until(lambda _: not shown(".dialog"))
    while until(lambda _: shown(f"{MY_TURN}, {GO_ON}, .over")) and not shown(".over"):
        if shown(GO_ON):
            click(GO_ON, "[data-card], .over")
        else:
            turn = shown("#hand")[0].get_attribute("data-turn")
            click("[data-card]", PICKED)
            click("#play", f'#hand:not([data-turn="{turn}"])')
    click("[data-do=review]", ".chances")


def main():
    with tempfile.TemporaryDirectory() as folder:
        program = Path(sys.executable).with_name("nox-server")
        server = ServerProcess(program, Path(folder), "--web", 0)
        try:
            for start in (firefox, webkit):
                with start() as browser:
                    play(browser, server.wait_for(r"opens (http\S+)")[1], name := start.__name__)
                print(server.wait_for(f"won: .*{name}.*")[0])
        finally:
            server.kill()


if __name__ == "__main__":
    main()
