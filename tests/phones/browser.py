"""A phone made of a real Chromium, which can look up no name and so reaches only loopback."""

import os
import shutil
from contextlib import suppress

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By

FLAGS = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--no-proxy-server"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


class Browser:
    def __init__(self, folder, wait, size=(360, 640)):
        """`wait` takes a condition and words for it, and keeps the program running meanwhile."""
        chromium, driver = shutil.which("chromium") or shutil.which("google-chrome"), shutil.which("chromedriver")
        if not (chromium and driver):
            pytest.skip("chromium and chromedriver aren't on the PATH")
        options = webdriver.ChromeOptions()
        options.binary_location = chromium
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        for flag in (*FLAGS, f"--user-data-dir={folder}", *(["--no-sandbox"] if is_root else [])):
            options.add_argument(flag)
        options.add_experimental_option(
            "mobileEmulation", {"deviceMetrics": {"width": size[0], "height": size[1], "pixelRatio": 1}}
        )
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        options.page_load_strategy = "eager"
        self.driver, self._wait = webdriver.Chrome(options, webdriver.ChromeService(driver)), wait

    def close(self):
        self.driver.quit()

    def open(self, address):
        assert address.startswith("http://127.0.0.1:")
        self.driver.get(address)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def text(self, part="body"):
        return self.run("const e = document.querySelector(arguments[0]); return e.hidden ? '' : e.innerText", part)

    def shows(self, words, part="body"):
        self._wait(lambda: words in self.text(part), f"“{words}” on the phone")

    def goes_blank(self):
        self._wait(
            lambda: self.run("return document.body.innerText").strip() in ("", "The GM has blanked the screens."),
            "the phone to go blank",
        )

    def tap(self, label):
        def press():
            for key in self.driver.find_elements(By.XPATH, f'//button[span[.="{label}"]]'):
                with suppress(WebDriverException):
                    if key.is_enabled():
                        key.click()
                        return True
            return False

        self._wait(press, f"a button “{label}”")

    @property
    def faults(self):
        """Errors of its own scripts, and anything that the page's policy has stopped."""
        return [each["message"] for each in self.driver.get_log("browser") if each["source"] != "network"]

    @property
    def is_wider_than_the_screen(self):
        return self.run(
            "return [...document.querySelectorAll('html, main, #now, .body')].some(e => e.scrollWidth > e.clientWidth)"
        )
