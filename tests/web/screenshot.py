"""Regenerate docs/page.png: python -m tests.web.screenshot"""

from podfit.web import site
from podfit.web.server import Server
from tests.support import ROOT
from tests.web.page_driver import Tab, launch_chromium, serve_in_thread

if __name__ == "__main__":
    with serve_in_thread(Server(site.build_site(), 0)) as url, launch_chromium() as browser:
        tab = Tab(browser.new_page(viewport={"width": 1440, "height": 1045}), url).open()
        tab.click_button("Hidden reasons")
        tab.page.screenshot(path=ROOT / "docs" / "page.png")
