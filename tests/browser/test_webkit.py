"""One short run in WebKit, the engine of every browser on an iPhone."""

import os
import subprocess

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.options import Options
from selenium.webdriver.webkitgtk.service import Service

from tests.browser.driving import dealt, program
from tests.pages import question_at

NOT_YET = [ElementClickInterceptedException, ElementNotInteractableException, StaleElementReferenceException]
BUSY = ".htmx-request, .htmx-settling, .htmx-added, [aria-busy=true], [data-reeling], [data-settling]"
STAY_IN = "[name=choice]:is([value=check], [value=call], [value=bring-in])"
WIDTH, HEIGHT = 390, 800


@pytest.fixture(scope="module")
def display():
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture(scope="module")
def webkit(display, tmp_path_factory):
    """Given its driver's path, Selenium never starts its manager, which would download drivers and report usage."""
    home = str(tmp_path_factory.mktemp("webkit"))
    service = Service(program("WebKitWebDriver"), env={"PATH": os.environ["PATH"], "HOME": home, "DISPLAY": display})
    with webdriver.WebKitGTK(Options(), service) as driver:
        driver.set_window_size(WIDTH, HEIGHT)
        yield driver


class Page:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site
        self.wait = WebDriverWait(driver, 30, poll_frequency=0.1, ignored_exceptions=NOT_YET)

    def open(self, url):
        self.driver.get(self.site.url + url)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.wait.until(lambda _: self.all(selector), f"nothing matches {selector}")[0]

    def settle(self):
        self.wait.until(lambda _: not self.all(BUSY), "the page stayed busy")

    def tap(self, selector, saying=""):
        def tapped(_):
            for control in self.all(selector):
                if control.is_displayed() and saying in control.text:
                    self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", control)
                    control.click()
                    return True
            return False

        self.settle()
        self.wait.until(tapped, f"could not tap {selector} {saying}")

    def says(self, selector, words):
        self.wait.until(lambda _: words in self.find(selector).text, f"{selector} never said {words}")
        assert self.driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture
def page(webkit, seeded_site):
    return Page(webkit, seeded_site)


def test_a_drill_is_answered_with_a_tap(page):
    url = dealt("razz", "first")
    page.open(url)
    page.driver.execute_script("window.sameDocument = true")
    page.tap(f'[data-seat="{question_at(url).right_answer["first"][0]}"] label')
    assert page.find("[data-verdict]").get_attribute("data-verdict") == "right"
    assert page.driver.execute_script("return window.sameDocument"), "htmx did not send it"


def test_a_hand_is_played_to_its_end(page):
    page.open("/play/seven-card-stud/?players=2&opponents=easy")
    while not page.all("[data-net]"):
        turn = page.find("form.turn").get_dom_attribute("action")
        page.tap(STAY_IN)
        page.find(f'[data-net], form.turn:not([action="{turn}"])')
        page.settle()
    assert int(page.find("[data-net]").get_attribute("data-net")) != 0


def test_cards_tapped_into_the_judge_get_a_ruling(page):
    page.open("/judge/?variant=seven-card-stud")
    for rank, suit in "Kc Kd 9h 9s 4c 3d Jh Ac 2d 3h 4s 5c Qd 8h".split():
        page.tap(f'[data-rank="{rank}"]')
        page.tap(f'[data-suit="{suit}"]')
    page.tap("button", "Settle it")
    page.says("main", "Seat 2 wins")


def test_a_game_is_built_and_saved(page):
    page.open("/build/?from=baseball")
    name = page.find("[name=about-name]")
    name.clear()
    name.send_keys("Friday Baseball")
    page.tap("#save")
    page.wait.until(lambda driver: "/variants/saved-" in driver.current_url, "it was not saved")
    page.says("h1", "Friday Baseball")
