"""A player's hands on a phone."""

import zxingcpp
from playwright.sync_api import expect

from tests.table.browser.gm import PHONE

_PIXELS = """(svg) => {
  const side = 4 * svg.viewBox.baseVal.width, pen = new OffscreenCanvas(side, side).getContext("2d");
  pen.scale(4, 4);
  pen.stroke(new Path2D(svg.querySelector(".qrline").getAttribute("d")));
  const { data } = pen.getImageData(0, 0, side, side);
  return [...data].filter((_, index) => index % 4 === 3).map((ink) => 255 - ink);
}"""


def scanned(pixels, width):
    """The text of the QR code in these grey pixels, as a camera would read it."""
    return zxingcpp.read_barcode(memoryview(bytes(pixels)).cast("B", (len(pixels) // width, width))).text


def hand_out(gm, visit, name):
    """The GM shows a seat's QR code, and a phone scans it."""
    gm.page.bring_to_front()
    gm.menu("Seats")
    gm.click(f"Give a seat for {name}")
    pixels = gm.dialog.locator(".code svg").evaluate(_PIXELS)
    gm.keys.press("Escape")
    page = visit(scanned(pixels, round(len(pixels) ** 0.5)), PHONE)
    expect(page.locator(".own")).to_contain_text(name)
    return page


def tap(page, name):
    page.bring_to_front()
    page.get_by_role("button", name=name, exact=True).last.click()
