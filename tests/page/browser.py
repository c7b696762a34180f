"""Headless Chromium that can reach nothing but loopback."""

import os
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

from tests.rigs.systems import require_program

AXE = Path(__file__).parents[2] / ".cache" / "axe.min.js"
FAULTS = Path(__file__).with_name("faults.js").read_text()
FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--disable-sync",
    "--hide-scrollbars",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


def open_browser() -> webdriver.Chrome:
    require_program("chromedriver")
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not chromium or not driver:
        raise RuntimeError("Chromium is missing; `python scripts/run.py test` installs it.")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    for flag in FLAGS:
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(options, Service(driver))


def resize(browser: webdriver.Chrome, width: int, height: int) -> None:
    size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    browser.execute_script("dispatchEvent(new Event('resize'))")  # Sooner than the next frame.


def audit(browser: webdriver.Chrome, axe: bool = True) -> list[object]:
    """What a low-vision reader would trip over, and what axe-core finds."""
    found: list[object] = browser.execute_script(FAULTS)
    if axe and not browser.execute_script("return Boolean(window.axe)"):
        browser.execute_script(AXE.read_text())
    run = "return axe.run({resultTypes: ['violations']}).then((found) => found.violations)"
    return found + (browser.execute_script(run) if axe else [])


def prefer(browser: webdriver.Chrome, motion: str = "reduce", scheme: str = "light") -> None:
    wishes = {"prefers-reduced-motion": motion, "prefers-color-scheme": scheme}
    features = [{"name": name, "value": value} for name, value in wishes.items()]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
