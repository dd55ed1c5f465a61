"""Finding things on the drawn field, and dragging them."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect

# Entries 1 to 11. Ada is active, and everyone's OB is 60.
CROSSING = """option criticals=manual seed=1; add Ada side=heroes hp=100 ob=60 db=0 shield=20
add Bo side=heroes hp=100 ob=60 db=0; add Orc side=foes hp=200 ob=60 db=0
add Imp side=foes hp=200 ranged-ob=60 db=0 weapon=bow
zone road; zone bridge next=road; zone wall next=bridge cover=30
place heroes road; place Orc bridge; place Imp wall"""
BEGUN = "start Ada Bo Orc Imp"


def zone(within, name):
    return within.locator(f"[data-zone={json.dumps(name)}]")


def token(within, name):
    return within.locator(f'[data-token="{name}"]')


def centre(locator):
    locator.hover()  # which waits for a token to come to rest
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@contextmanager
def dragging(page, source, target):
    """With the mouse, which lets go as the block ends. It gives what is said beside the pointer."""
    end, start = centre(target), centre(source)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    expect(page.locator(".landing")).to_be_visible()
    yield page.locator(".carried")
    page.mouse.up()


@contextmanager
def sliding(page, source, target):
    """The same with a finger."""
    finger = page.context.new_cdp_session(page)

    def touch(kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    end, start = centre(target), centre(source)
    touch("touchStart", start)
    touch("touchMove", end)
    expect(page.locator(".landing")).to_be_visible()
    yield page.locator(".carried")
    touch("touchEnd")
