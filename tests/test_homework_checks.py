"""Reading answers, a student's own numbers, and what the notebook calls show."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lsqteach import DataError, homework
from lsqteach.homework import (
    Choice,
    Draw,
    Function,
    Lesson,
    Mistake,
    Number,
    Problem,
    notebook,
    page,
)
from lsqteach.homework.exercises import load_lesson
from lsqteach.homework.record import MIME
from lsqteach.homework.sheets import sheets
from lsqteach.homework.tidy import fixed, points


@pytest.fixture
def shown(monkeypatch):
    """What a fresh kernel displays."""
    outputs = []
    monkeypatch.setattr(notebook, "display", lambda data, **_: outputs.append(data))
    for name in ("JPY_SESSION_NAME", "BINDER_LAUNCH_HOST", "BINDER_SERVICE_HOST"):
        monkeypatch.delenv(name, raising=False)
    notebook._history.cache_clear()
    return outputs


def judge(part, answer):
    return Problem("", {"it": part}).judge({"it": part.capture(answer)})


SLOPE = Number("b", Fraction(107, 40), places=2)


@pytest.mark.parametrize(
    "answer",
    [2.68, 2.675, 107 / 40, "107/40", round(2.675, 2), "２.６８", "2。68", " 107 / 40 "]
    + [Fraction(107, 40), np.float64(2.68), np.array([2.68]), "１０７／４０", "“2.68”"],
)
def test_ways_to_give_the_right_number(answer):
    assert judge(SLOPE, answer).status == "right"


@pytest.mark.parametrize(
    ("answer", "status"),
    [(2.6, "wrong"), (2.69, "wrong"), (-2.68, "wrong"), (2.7, "unreadable")]
    + [(text, "unreadable") for text in ("2,68", "2.68 kg", "1/0", "nan", "1e999999999", "2²")]
    + [(blank, "blank") for blank in ("", "  ", "...", "？", ..., None)],
)
def test_other_answers(answer, status):
    assert judge(SLOPE, answer).status == status


@pytest.mark.parametrize("answer", ["−1.5, 2", "－１．５，２", "[-3/2; 2]", "- 1.5、2", [-1.5, 2]])
def test_lists(answer):
    assert judge(Number("e", [-1.5, 2]), answer).status == "right"


@given(st.text() | st.text("0123456789-+./eE, "))
@settings(max_examples=200, derandomize=True, deadline=None)
def test_any_text_gets_a_verdict(text):
    choice = Choice("", "yes", [Mistake("no", "no", "")])
    choice.prepare(Draw(""))
    for part in SLOPE, choice, Function("", abs, inputs=[(1,)]):
        assert part.judge(text).status in ("right", "wrong", "unreadable")


def test_halves_are_shown_rounded_up():
    assert (fixed(Fraction(107, 40), 2), fixed(2.675, 2), fixed(-0.001, 2)) == (
        "2.68",
        "2.68",
        "0.00",
    )


def test_rounding_early_is_named_and_earns_the_mark(shown):
    homework.quick_check("02", "quick_intercept", "13.5")
    assert shown[-1]["text/plain"].startswith("✓ Right. Your last digits come from rounding b")
    assert not any(MIME in output for output in shown)


def test_the_first_wrong_step_is_named():
    problem = load_lesson("02").exercises["line"].problem("1")
    lxx, lxy, b, a = (str(part.value) for part in problem.parts.values())
    swapped = problem.judge({"lxx": lxx, "lxy": lxy, "b": a, "a": b})
    assert swapped.mistake == "slope and intercept swapped"
    assert swapped.message.startswith("Look at `b`")
    assert problem.judge({"lxx": lxx, "lxy": "-1", "b": a}).message.startswith("Look at `lxy`")
    assert problem.judge({"lxx": lxx}).status == "unfinished"


@pytest.mark.parametrize(
    ("function", "status"),
    [
        (lambda v: v.__imul__(2), "right"),
        (lambda v: v * 2 if v[0] == 1 else v, "wrong"),
        (lambda v: v * np.nan, "wrong"),
        (lambda v: 1 / 0, "unreadable"),
        (lambda v: "text", "unreadable"),
        (7, "unreadable"),
        (lambda v: ..., "blank"),
        (lambda v: np.linalg.inv(...), "blank"),
    ],
)
def test_functions(function, status):
    part = Function("", lambda v: 2 * v, inputs=[(np.array([1, 2]),), (np.array([3, 4]),)])
    assert judge(part, function).status == status


def test_the_generator_is_pinned():
    # From `printf 'seed/0' | sha256sum`, and so on: the digests end in these hexadecimal digits.
    draw = Draw("seed")
    assert [draw.integer(0, 0xFFFF) for _ in range(3)] == [0xC59B, 0x1820, 0x65F3]


def test_spellings_of_one_id_give_the_same_numbers():
    exercise = load_lesson("01").exercises["sse"]
    spellings = ["123", "00123", "１２３", " 1 23\u3000", "\u200b123", 123]
    assert len({exercise.problem(spelling).question for spelling in spellings}) == 1
    assert exercise.problem("s12").question == exercise.problem("Ｓ12").question
    assert exercise.problem("123").question != exercise.problem("124").question


def test_the_right_option_is_spread_over_the_letters():
    parts = [load_lesson("01").exercises["meaning"].problem(n).parts["choice"] for n in range(200)]
    letters = [part.write(part.value) for part in parts]
    assert min(map(letters.count, "ABCD")) > 30


@given(st.text(max_size=5), st.integers(-5, 5), st.integers(-20, 20))
@settings(max_examples=50, derandomize=True, deadline=None)
def test_tidy_points_fit_the_line_asked_for(student_id, b, a):
    lesson = Lesson("test", "")

    @lesson.exercise("")
    def fit(draw):
        assert np.polyfit(*points(draw, b, a), 1) == pytest.approx([b, a], abs=1e-9)
        return Problem("", {})

    lesson.exercises["fit"].problem(student_id)


def test_a_mistake_that_is_always_right_is_refused():
    lesson = Lesson("test", "")

    @lesson.exercise("")
    def double(draw):
        return Problem("", {"y": Number("", 2 * 2, [Mistake("added", 2 + 2, "")])})

    with pytest.raises(DataError, match="'added' gives the same"):
        lesson.exercises["double"].problem()


def test_the_first_try_survives_running_everything_again(shown):
    for residual in ("", "five", "-5", "5"):
        homework.start("01", student_id="123").check("residual", predicted="102", residual=residual)
    assert shown[-1][MIME]["answers"] == {"predicted": "102", "residual": "5"}
    assert shown[-1][MIME]["first_try"] == {"predicted": "102", "residual": "-5"}


def test_a_changed_id_is_pointed_out(shown):
    homework.start("01", student_id="123").check("residual", predicted="102", residual="5")
    homework.start("01", student_id="0123").progress()
    assert "ID has changed" not in shown[-2]["text/plain"]
    assert "1 of 5" in shown[-1]["text/plain"]
    homework.start("01", student_id="124").progress()
    assert "ID has changed" in shown[-2]["text/plain"]
    assert "0 of 5" in shown[-1]["text/plain"]


def test_bars_in_a_title_do_not_break_the_table_of_progress(shown):
    homework.start("05").progress()
    assert ">6. Σ|e| in Python (optional)</td>" in shown[-1]["text/html"]


def test_a_misspelt_blank_gets_a_sentence(shown):
    homework.start("01").check("residual", residul="5")
    assert "no blank called `residul`" in shown[-1]["text/plain"]


def test_a_name_stays_text(shown):
    homework.start("01", name="<b>*A*</b> ![x](y) $1 & $2", student_id="1")
    assert "&lt;b&gt;*A*&lt;/b&gt; ![x](y) $1 &amp; $2" in shown[-1]["text/html"]


def test_the_binder_notice_shows_only_on_binder(shown, monkeypatch):
    homework.binder_notice()
    assert shown == []
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "somewhere")
    homework.start("01")
    assert "File → Download" in shown[0]["text/plain"]


def test_an_answer_left_from_practice_is_no_first_try(shown):
    for student_id, predicted in [("", "1"), ("123", "1"), ("123", "102")]:
        homework.start("01", student_id=student_id).check("residual", predicted=predicted)
    assert shown[-1][MIME]["first_try"] == {"predicted": "102"}


@pytest.mark.parametrize("answer", ["B", "b", "(Ｂ)", "B。", "step 2"])
def test_ways_to_choose(answer):
    choice = Choice("", "Step 2", [Mistake("first", "Step 1", "")])
    choice.options = ["Step 1", "Step 2"]
    assert judge(choice, answer).status == "right"


def test_a_picture_reaches_the_notebook_and_the_sheet(shown):
    lesson = Lesson("test", "")

    @lesson.exercise("")
    def height(draw):
        y = draw.integer(1, 99)
        parts = {"y": Number("the height", y)}
        return Problem(
            "Read it off.", parts, solution=f"It is {y}.", picture=lambda ax: ax.bar(0, y)
        )

    hw = notebook.Homework(lesson, "", "1")
    hw.question("height")
    hw.solution("height")
    own, question, other, solution = shown
    assert own["image/png"] != other["image/png"]
    assert "hw.solution" in question["text/html"]
    assert f"It is {lesson.exercises['height'].problem('1').parts['y'].value}." not in str(solution)
    assert own["image/png"] in sheets(lesson, {"1": ""})[0]


@pytest.mark.parametrize("value", [0.5, 2.5, 53.5, -3.5, 2.675, 123456789012.5 / 7])
def test_the_last_digit_of_a_float_changes_nobodys_problem(value):
    def seen(last_digit):
        lesson = Lesson("own", "Own")

        @lesson.exercise("A half")
        def half(draw):
            slip = Mistake("near", 0.125 * last_digit, "")
            rival = Mistake("rival", draw.choice([0.12, 0.13, 0.2]), "")
            return Problem("", {"it": Number("it", value * last_digit, [rival, slip], places=2)})

        problems = map(lesson.exercises["half"].problem, "ABCDEFGH")
        return [(problem.variant, problem.fingerprint) for problem in problems]

    assert seen(1 - 4e-16) == seen(1) == seen(1 + 4e-16)


def test_an_exercise_is_typeset_but_code_and_names_are_not():
    markup = page.html("lxy <b> `lxx = 1` [a](lyy.png) ŷ = 2x + 5", typeset=True)
    assert "<i>l<sub>xy</sub></i> &lt;b&gt; <code>lxx = 1</code>" in markup
    assert 'href="lyy.png"' in markup
    assert "ŷ = 2x + 5".replace(" ", "\u00a0") in markup
    assert "<p>lyy</p>" in page.box(page.literal("lyy"), "blue")["text/html"]
