import numpy as np
import pytest
from lab import wait_for
from playwright.sync_api import expect
from screen import Screen

import lsqteach as lsq

SALES = lsq.load("sales")
LOAD = "import time\nimport lsqteach as lsq\nx, y = (c for _, c in lsq.load('sales').items())"
EXPLORE = "explorer = lsq.explore.line(x, y, squares=True)\nexplorer"
WIDGET_COUNT = "len(__import__('ipywidgets').widgets.widget._instances)"


def opened(lab, *cells, **options):
    notebook = lab.open([LOAD, *cells], **options)
    notebook.run_cell(0)
    notebook.run_cell(1)
    return notebook, Screen(notebook, 1)


def sse_by_numpy(screen, x=SALES["years"], y=SALES["sales"]):
    slope, intercept = screen.line()
    return pytest.approx(np.sum((np.array(y) - slope * np.array(x) - intercept) ** 2), rel=1e-4)


def test_sliders_handles_and_keys_move_the_line_and_its_sse(lab):
    notebook, screen = opened(lab, EXPLORE)
    box = screen.root.bounding_box()
    assert box["height"] < 500  # what JupyterLab leaves of a 768-pixel screen, inside a browser
    moves = [
        lambda: screen.drag(screen.slider("slope"), 90),
        lambda: screen.drag(screen.slider("intercept"), -60),
        lambda: screen.drag(screen.handle("Right end of your line"), 0, -40),
        lambda: screen.drag(screen.handle("Left end of your line"), 0, 25),
        lambda: screen.drag(screen.handle("Your whole line"), 0, 15),
        lambda: screen.press(screen.slider("slope"), "ArrowRight", 3),
        lambda: screen.press(screen.handle("Your whole line"), "ArrowUp", 2),
    ]
    seen = [screen.line()]
    for move in moves:
        move()
        assert screen.line() not in seen
        seen.append(screen.line())
        assert screen.bar("Your SSE") == sse_by_numpy(screen)
        assert notebook.evaluate("explorer.sse") == sse_by_numpy(screen)
        assert screen.root.bounding_box() == box

    screen.type_into("slope", 4.2)
    screen.type_into("intercept", 78)
    assert screen.bar("Your SSE") == 179.28
    screen.type_into("slope", 4)
    screen.type_into("intercept", 80)
    assert screen.bar("Your SSE") == screen.bar("Smallest possible") == 170
    assert "at the minimum" in screen.text()
    screen.type_into("slope", 0)
    assert "Your best so far: 170" in screen.text()

    assert "Best line" not in screen.text()
    screen.click("Show the best line")
    assert screen.line("Best line") == (4, 80)


def test_a_dragged_handle_stays_under_the_mouse_and_squares_are_square(lab):
    _, screen = opened(lab, "lsq.explore.line([161, 165, 172], [50, 64, 61], squares=True)")
    left, right = (screen.handle(f"{side} end of your line") for side in ("Left", "Right"))
    (x, y), still = screen.centre(right), screen.centre(left)
    screen.drag(right, 0, -50)
    assert screen.centre(right) == pytest.approx((x, y - 50), abs=2)
    assert screen.centre(left) == pytest.approx(still, abs=2)
    sizes = screen.root.locator(".lsq-squares").evaluate(
        """path => path.getAttribute("d").split("M").slice(1).map(square => {
          path.setAttribute("d", "M" + square);
          const {width, height} = path.getBBox(), {a, d} = path.getScreenCTM();
          return [width * a, height * d];
        })"""
    )
    widths, heights = np.transpose(sizes)
    assert len(sizes) == 3
    assert widths.max() > 20
    assert widths == pytest.approx(heights, abs=0.01)


def test_tiny_values_move_by_keyboard(lab):
    x, y = [1, 2, 3, 4], [1e-6, 2.2e-6, 2.9e-6, 4.4e-6]
    _, screen = opened(lab, f"lsq.explore.line({x}, {y})")
    screen.press(screen.slider("slope"), "ArrowRight", 5)
    assert 0 < screen.line()[0] < 1e-6
    assert screen.bar("Your SSE") == sse_by_numpy(screen, x, y)


def test_a_slope_of_zero_reads_as_zero(lab):
    _, screen = opened(lab, "lsq.explore.line(*lsq.load('galton').to_numpy().T)")
    for key in ("ArrowRight", "ArrowLeft"):
        screen.press(screen.slider("slope"), key, 3)
    assert screen.line()[0] == 0


def test_a_finger_moves_the_line(lab):
    notebook, screen = opened(lab, EXPLORE, touch=True, theme="dark")
    touch = notebook.page.context.new_cdp_session(notebook.page)
    for target, dx, dy in [
        (screen.handle("Right end of your line"), 0, -20),
        (screen.slider("slope"), 20, 0),
    ]:
        slope, (x, y) = screen.line()[0], screen.centre(target)
        for step, kind in enumerate(["touchStart", "touchMove", "touchMove", "touchMove"]):
            point = {"x": x + step * dx, "y": y + step * dy}
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        screen.settle()
        assert screen.line()[0] > slope + 1
        assert screen.bar("Your SSE") == sse_by_numpy(screen)


def test_the_line_moves_while_the_kernel_is_busy(lab):
    notebook, screen = opened(lab, EXPLORE, "time.sleep(600)", round_trip_ms=100)
    notebook.run_cell(2, wait=False)
    screen.root.scroll_into_view_if_needed()
    screen.drag(screen.slider("slope"), 90, settle=False)
    expect(screen.root.locator(".lsq-formula").first).not_to_contain_text("= 0x")
    notebook.page.evaluate("() => new Promise(requestAnimationFrame)")
    assert screen.bar("Your SSE") == sse_by_numpy(screen)
    expect(notebook.cell(2).locator(".jp-InputPrompt")).to_contain_text("*")
    notebook.page.evaluate("() => panel.sessionContext.session.kernel.interrupt()")


def test_a_control_set_from_python_moves_slider_and_line_and_stays_there(lab):
    # Nothing that the browser sends back about the first value may undo the second.
    twice = """slope, seen = explorer.yours.slope, []
explorer.view.observe(lambda change: seen.append(change.new), slope.copy)
slope.value = 1
slope.value = 2.5"""
    notebook, screen = opened(lab, EXPLORE, twice, round_trip_ms=100)
    notebook.run_cell(2)
    screen.show()
    assert notebook.evaluate("seen, slope.widget.value") == [[1, 2.5], 2.5]
    assert screen.line()[0] == float(screen.slider("slope").get_attribute("aria-valuenow")) == 2.5


def test_reruns_leave_nothing_behind_and_tomorrow_shows_the_picture(lab):
    notebook, _ = opened(lab, EXPLORE)
    notebook.save()
    widgets, size = notebook.evaluate(WIDGET_COUNT), notebook.path.stat().st_size
    for _ in range(3):
        notebook.run_cell(1)
    assert notebook.evaluate(WIDGET_COUNT) == widgets
    for _ in range(2):
        notebook.save()
        assert notebook.path.stat().st_size == size
        notebook.reopen()
        expect(notebook.cell(1).locator(".jp-OutputArea img")).to_be_visible()
        assert "model not found" not in notebook.cell(1).inner_text()


def test_the_browser_frees_an_explorer_that_is_run_again(lab):
    notebook, _ = opened(lab, EXPLORE)
    browser = notebook.page.context.new_cdp_session(notebook.page)
    scripts = []
    browser.on("Debugger.scriptParsed", lambda script: scripts.append(script))
    # Watch a rerun: with the oldest dependencies, the explorer that was opened first is kept.
    notebook.run_cell(1)
    notebook.page.wait_for_function("document.querySelector('.lsq-marks') !== null")
    notebook.page.evaluate(
        """async ids => {
          const manager = await panel.content.rendermime
            .createRenderer("application/vnd.jupyter.widget-view+json")._manager.promise;
          const widgets = await Promise.all(ids.map(id => manager.get_model(id)));
          window.old = widgets.map(widget => new WeakRef(widget));
        }""",
        notebook.evaluate("[widget.model_id for widget in explorer._widgets()]"),
    )
    for _ in range(2):
        notebook.run_cell(1)
        screen = Screen(notebook, 1)

    def is_freed():
        browser.send("HeapProfiler.collectGarbage")
        return notebook.page.evaluate("old.length > 10 && old.every(widget => !widget.deref())")

    assert wait_for(is_freed, "the old widgets to be freed")
    browser.send("Debugger.enable")
    lengths = [script["length"] for script in scripts if script["url"].startswith("blob:")]
    assert sum(length > 10_000 for length in lengths) == 1  # view.js, however often it is used
    assert screen.line()
    assert not notebook.errors


def test_a_name_is_shown_as_it_was_typed(lab):
    name = "<b>cost_$ & 50%</b> $ 成绩"
    _, screen = opened(lab, f"lsq.explore.line(x.rename({name!r}), y)")
    expect(screen.root.locator("text", has_text=name)).to_be_visible()
    assert name in screen.root.locator(".lsq-marks").get_attribute("aria-label")
