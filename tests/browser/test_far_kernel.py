"""Labs in real JupyterLab, with a relay that puts the kernel a round trip of 150 ms away."""

import random

import nbformat
import pytest
from playwright.sync_api import expect

from pca_explainer import labs
from tests.browser.steps import HOLD_BACK, LABS, assert_shows, notebook_of, open_cafe
from tools.browser import NOTEBOOK, bring_into_view, centre_of, drag, pixel_of, run_all

KERNEL = f"{NOTEBOOK}.sessionContext.session.kernel"
# At each change, notes the noise on its slider, and the sentence in the picture.
RECORD = """lab => {
  window.seen = [];
  new MutationObserver(() => requestAnimationFrame(() => seen.push([
    lab.querySelector('.widget-readout').textContent,
    lab.querySelector('p[role=status]:not(.pca-card)').textContent,
  ]))).observe(lab, {subtree: true, childList: true});
}"""


def in_python(page, expression):
    """Its value, as text."""
    return page.evaluate(
        f"""async expression => {{
          const request = {{code: '', user_expressions: {{expression}}, silent: true}};
          const reply = await {KERNEL}.requestExecute(request).done;
          return reply.content.user_expressions.expression.data['text/plain'];
        }}""",
        expression,
    )


def settle(page):
    """Until the kernel has said nothing for several round trips."""
    page.evaluate(
        f"""() => new Promise((done) => {{
          let timer = setTimeout(done, 700);
          {KERNEL}.anyMessage.connect(() => {{
            clearTimeout(timer);
            timer = setTimeout(done, 700);
          }});
        }})"""
    )


def run_own(page, url, folder, name, *sources):
    nbformat.write(notebook_of(*sources), folder / name)
    page.goto(url.format(name))
    assert run_all(page) == []
    expect(page.locator(f"{LABS} .pca-typed").first).to_be_visible()
    return page.locator(LABS).first


def test_a_slider_that_was_reached_for_needs_no_reply(page, relay):
    lab = open_cafe(page, relay.url)
    noise = lab.get_by_role("slider", name="noise")
    noise.focus()
    settle(page)
    page.evaluate(HOLD_BACK)
    twin = labs.dependence()
    for key, value in [("ArrowLeft", 0.95), ("Home", 0), ("End", 1.2)]:
        noise.press(key)
        assert_shows(lab, twin.at(noise=value))
    lab.get_by_role("button", name="No noise").click()
    assert_shows(lab, twin.at(noise=0))

    # A picture that the page lacks must wait, and the late replies must not undo it.
    lab.get_by_role("slider", name="price of cake").press("End")
    assert_shows(lab, twin)
    page.evaluate("release()")
    settle(page)
    assert_shows(lab, twin.at(cake=2))


def test_no_late_frame_shows_during_a_drag(page, relay):
    lab = open_cafe(page, relay.url)
    bring_into_view(lab)
    x, y = centre_of(lab.get_by_role("slider", name="noise"))
    page.mouse.move(x, y)
    settle(page)
    lab.evaluate(RECORD)
    page.mouse.down()
    for step in range(1, 21):
        page.mouse.move(x - 6 * step, y)
        page.wait_for_timeout(40)
    page.mouse.up()
    settle(page)

    seen = page.evaluate("seen")
    assert len({sentence for _, sentence in seen}) >= 15
    twin = labs.dependence()
    for noise, sentence in seen:
        assert twin.at(noise=float(noise)).panels[3].text == sentence


@pytest.mark.parametrize("pure", [True, False])
def test_reset_just_after_a_drag_wins(page, relay, notebook_folder, pure):
    source = "from pca_explainer import labs\nlab = labs.centring()"
    source += f"\nlab._pure = {pure}\nlab._send_plan()\nlab"
    lab = run_own(page, relay.url, notebook_folder, f"reset_{pure}.ipynb", source)
    reset = lab.get_by_role("button", name="Reset")
    for grip in (lab.get_by_role("slider").first, lab.locator(".pca-handle")):
        x, y = centre_of(grip)
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x - 60, y, steps=6)
        page.mouse.up()
        reset.dispatch_event("click")  # while the last of the drag waits for its turn
        settle(page)
        assert_shows(lab, labs.centring())
        assert in_python(page, "repr(lab) == repr(labs.centring())") == "True"


def random_move(rng, lab):
    page = lab.page
    slider = rng.choice(lab.get_by_role("slider").all())
    move = rng.choice(["drag", "keys", "typed", "preset", "other"])
    if move == "drag":
        x, y = centre_of(slider)
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + rng.randint(-90, 90), y, steps=rng.randint(1, 8))
        page.mouse.up()
    elif move == "keys":
        for _ in range(rng.randint(1, 5)):
            slider.press(rng.choice(["ArrowLeft", "ArrowRight", "PageUp", "Home"]))
    elif move == "typed":
        box = rng.choice(lab.get_by_role("textbox").all())
        box.fill(rng.choice(["0", "0,25", "1", "−1", "nonsense"]))
        box.press(rng.choice(["Enter", "Tab"]))
    elif move == "preset":
        rng.choice(lab.locator("button:not(.pca-show-more)").all()).dispatch_event("click")
    elif lab.get_by_role("checkbox").count():
        lab.get_by_role("checkbox").dispatch_event("click")
    elif lab.locator(".pca-handle").count():
        page.mouse.move(*centre_of(lab.locator(".pca-handle")))
        page.mouse.down()
        page.mouse.move(*pixel_of(lab, rng.uniform(-4, 4), rng.uniform(-3, 3)), steps=3)
        page.mouse.up()
    page.wait_for_timeout(rng.choice([0, 0, 60, 200]))


@pytest.mark.parametrize("name", ["dependence", "units", "centring"])
def test_any_run_of_moves_ends_on_pythons_picture(page, relay, notebook_folder, name):
    source = f"from pca_explainer import labs\nlab = labs.{name}()\nlab"
    lab = run_own(page, relay.url, notebook_folder, f"mixed_{name}.ipynb", source)
    if name != "units":
        lab.get_by_role("button", name="More").click()
    rng = random.Random(name)
    for _ in range(8):
        for _ in range(rng.randint(1, 5)):
            random_move(rng, lab)
        settle(page)
        values = eval(in_python(page, "{name: x.value for name, x in lab.controls.items()}"))
        twin = getattr(labs, name)()
        for key, value in values.items():
            twin.controls[key].value = value
        assert_shows(lab, twin)

        sliders = [x for x in twin.controls.values() if hasattr(x, "readout")]
        sliders.sort(key=lambda x: "pca-more" in x._dom_classes)  # as the page has them
        shown = [x.label if hasattr(x, "label") else x.value for x in sliders]
        for box, value in zip(lab.get_by_role("textbox").all(), shown, strict=True):
            text = box.inner_text()
            assert text == value or float(text.replace("−", "-")) == pytest.approx(value)


OWN_LAB = """
import ipywidgets as w
from pca_explainer import Lab
from pca_explainer.panels import Sentence

calls = []
def view(x, y):
    calls.append((x, y))
    return [Sentence(f"{x} and {y}")]
controls = {"x": w.FloatSlider(2, min=-3, max=3), "y": w.IntSlider(1)}
Lab(view, controls, presets={"Both": {"x": 0.3, "y": 7}})
"""


def test_a_lab_that_is_not_pure_is_called_only_for_real_moves(page, relay, notebook_folder):
    lab = run_own(page, relay.url, notebook_folder, "impure.ipynb", OWN_LAB)
    for part in [*lab.get_by_role("slider").all(), *lab.get_by_role("button").all()]:
        part.hover()
        part.focus()
    lab.get_by_role("slider", name="y").press("ArrowRight")
    expect(lab).to_contain_text("2.0 and 2")
    lab.get_by_role("button", name="Both").click()
    expect(lab).to_contain_text("0.3 and 7")
    settle(page)
    assert in_python(page, "calls") == "[(2.0, 1), (2.0, 2), (0.3, 7)]"


def test_a_front_end_that_hides_the_controls_waits_for_python(page, lab_url, notebook_folder):
    source = (
        "from pca_explainer import labs\nfrom pca_explainer.live.view import PanelView\n"
        "PanelView._esm = PanelView._esm.replace('model.widget_manager', 'model.no_manager')\n"
        "labs.centring()"
    )
    lab = run_own(page, lab_url, notebook_folder, "hidden.ipynb", source)
    twin = labs.centring()
    lab.get_by_role("slider").first.press("End")
    assert_shows(lab, twin.at(distance=7))
    lab.get_by_role("textbox").first.fill("0,5")
    page.keyboard.press("Tab")
    assert_shows(lab, twin.at(distance=0.5))
    drag(lab, -3, 4)
    assert_shows(lab, twin.at(distance=5, angle=127))
    lab.get_by_role("button", name="Reset").click()
    assert_shows(lab, labs.centring())


@pytest.mark.parametrize(
    "ending",
    [
        f"{KERNEL}.restart()",
        f"{NOTEBOOK}.sessionContext.shutdown()",
        f"void {KERNEL}.requestExecute({{code: 'import os; os._exit(1)'}})",
        # As Binder does to an idle one: the server stops it, and the page is not asked.
        f"""fetch('/api/kernels/' + {KERNEL}.id, {{
          method: 'DELETE',
          headers: {{Authorization: 'token ' + jupyterapp.serviceManager.serverSettings.token}},
        }}).then(() => 0)""",
    ],
    ids=["restart", "shutdown", "crash", "culled"],
)
def test_a_lab_whose_kernel_has_gone_says_so(page, lab_url, ending):
    lab = open_cafe(page, lab_url)
    noise = lab.locator("[role=slider]").first
    noise.focus()
    settle(page)
    page.evaluate(ending)
    expect(lab).to_contain_text("so this is a still")
    expect(lab).to_contain_text("Restart Kernel and Run All Cells")
    page.keyboard.press("Home")
    page.mouse.click(*centre_of(lab.locator("button").first))
    assert_shows(lab, labs.dependence())
    expect(lab.locator(".widget-readout").first).to_have_text("1.00")


def test_a_lab_says_when_it_is_cut_off_or_unanswered_and_recovers(page, relay):
    lab = open_cafe(page, relay.url)
    notice = lab.locator(".pca-notice").first
    relay.cut()
    expect(notice).to_contain_text("cannot reach its Python")
    relay.is_cut = False
    page.evaluate(f"{KERNEL}.reconnect()")
    expect(notice).to_be_empty()

    settle(page)
    page.evaluate(HOLD_BACK)
    lab.get_by_role("slider", name="noise").press("Home")
    expect(notice).to_contain_text("has not answered")
    page.evaluate("release()")
    expect(notice).to_be_empty()
    assert_shows(lab, labs.dependence().at(noise=0))
