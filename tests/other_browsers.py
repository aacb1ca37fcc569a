"""Firefox and WebKit, by Selenium."""

import os
import shutil
from pathlib import Path

from selenium import webdriver


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("--headless")
    service = webdriver.FirefoxService(os.environ.get("MUSTER_GECKODRIVER"))
    return webdriver.Firefox(options, service)


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))
