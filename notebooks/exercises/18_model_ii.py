"""Model II regression: other residuals, units, error in x, and limits for a slope."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

import regression_kit as rk
from regression_kit.exercises import (
    Arguable,
    Build,
    Exercise,
    Function,
    Lesson,
    Mistake,
    Number,
    Right,
    Slip,
    Values,
    Wrong,
    pick_all,
    pick_one,
)

heights, fish, beetles = rk.load("heights"), rk.load("mod2ex3"), rk.load("beetles")
mother, daughter = heights.mother, heights.daughter
covariance = mother.cov(daughter)

x_on_y = Exercise(
    "x_on_y",
    "Draw x on y on the same axes",
    question="""
        Fit `mother ~ daughter` to `heights` with `rk.lm`. What slope does that line have on our
        plot, where the daughter's height runs *up* the page?
    """,
    variable="steepest",
    answer=Number(
        daughter.var() / covariance,
        [
            Mistake(
                covariance / daughter.var(),
                "That is inches of mother for each inch of daughter: run over rise. "
                "On our plot a slope is rise over run.",
            ),
            Mistake(
                covariance / mother.var(),
                "That is the usual line, `daughter ~ mother`. Make the mother the response.",
            ),
            Mistake(
                1 / rk.lm("mother ~ daughter", rk.jitter(heights, amount=0.5, seed=1)).slope,
                "That is for the jittered dots. Calculate with the recorded `heights`.",
            ),
            Mistake(
                rk.model2("daughter ~ mother", heights).slope,
                "That is the major axis, whose misses are perpendicular. Fit `mother ~ daughter`.",
            ),
            Mistake(
                mother.var() / covariance,
                "You have turned the usual line round. x on y is another line, with a fit of "
                "its own.",
            ),
        ],
    ),
    hints=[
        '`rk.lm("mother ~ daughter", heights).slope` says how far the line goes across for each '
        "inch that it goes up.",
        "A line that goes 0.25 across for each 1 up goes 1 / 0.25 = 4 up for each 1 across.",
    ],
    code='steepest = 1 / rk.lm("mother ~ daughter", heights).slope',
    why="The fit has slope 0.458, and 1 / 0.458 = 2.18. That is four times the slope of y on x.",
)

meaning = Exercise(
    "meaning",
    "Say what each slope means",
    question="""
        For the heights, least squares gives 0.54 and the major axis 1.18. Which statement is true?
    """,
    variable="meaning",
    answer=pick_one(
        Wrong(
            "Mothers who are an inch taller have daughters who average 1.18 inches taller.",
            "The major axis follows the length of the cloud, and not the mean daughter in "
            "each upright slice. Used like this, it overshoots for tall mothers.",
        ),
        Right("Mothers who are an inch taller have daughters who average 0.54 inches taller."),
        Wrong(
            "Daughters who are an inch taller have mothers who average 0.54 inches taller.",
            "That compares daughters and averages their mothers, so it needs the line of "
            "x on y, which you fitted in exercise 1.",
        ),
        Wrong(
            "Daughters are, on average, 1.18 times as tall as their own mothers are.",
            "A slope compares differences in height, not heights. The mean daughter is only "
            "1.02 times as tall as the mean mother.",
        ),
    ),
    hints=[
        "Three statements pick people by one height, and average the other. Which line does that?",
        "The line of y on x runs through the mean of y at each x. Which is x here?",
    ],
    why="Only the least-squares slope compares averages of y at given x. The 1.18 describes the "
    "shape of the cloud, and is not a prediction about anybody.",
)

standardized = Exercise(
    "standardized",
    "A slope from a summary",
    question="""
        In an invented survey of birds, the mass of an egg, $x$, has an SD of 4 g. The number of
        eggs in a nest, $y$, has an SD of 1.5. Their correlation is −0.6. What is the slope of the
        standardized axis?
    """,
    variable="bird_slope",
    answer=Number(
        -1.5 / 4,
        [
            Mistake(1.5 / 4, "SDs are always positive, so the slope must take its sign from r."),
            Mistake(
                -0.6 * 1.5 / 4,
                "That is the least-squares slope. The standardized axis uses only the sign of r.",
            ),
            Mistake(-4 / 1.5, "The SDs are upside down. A slope is in units of y for each x."),
            Mistake(4 / 1.5, "The SDs are upside down, and the slope must take its sign from r."),
            Mistake(-(1.5**2) / 4**2, "Those are the variances. Divide the SDs themselves."),
            Mistake(1.5 / 4 / -0.6, "That is x on y. The standardized axis does not divide by r."),
        ],
    ),
    hints=[
        "This line moves by one SD of y for each SD of x.",
        "Divide the SD of y by the SD of x. Does the line rise or fall?",
    ],
    code="bird_slope = -1.5 / 4",
    why="−1.5 / 4 = −0.375 eggs for each gram. It lies between y on x, −0.225, and x on y, −0.625.",
)


def _through_means(slope_of: Callable[..., float]) -> Callable[..., tuple[float, float]]:
    return lambda x, y: (y.mean() - slope_of(x, y) * x.mean(), slope_of(x, y))


def _axis(x: pd.Series, y: pd.Series) -> tuple[float, ...]:
    return tuple(rk.model2(x=x, y=y, method="standardized").coef)


function = Exercise(
    "function",
    "Fit it without the kit",
    question="""
        Finish the function. It takes two pandas columns, and returns the intercept and the slope of
        the standardized axis, in that order. `x.corr(y)` gives $r$, and `np.sign` gives a number's
        sign.
    """,
    variable="standardized_axis",
    starter="""
        def standardized_axis(x, y):
            return ...
    """,
    answer=Function(
        _axis,
        [(fish.Mass, fish.No_eggs), (beetles.Humid, beetles.WtLoss)],
        [
            Mistake(
                _through_means(lambda x, y: y.std() / x.std()),
                "That works for a rising cloud, but not for a falling one. Use the sign of r.",
            ),
            Mistake(
                _through_means(lambda x, y: x.cov(y) / x.var()),
                "That is the least-squares line. Multiply by the sign of r, not by r itself.",
            ),
            Mistake(
                lambda x, y: _axis(y, x), "x and y have changed places. The SD of y goes on top."
            ),
            Mistake(
                lambda x, y: (y.mean(), _axis(x, y)[1]),
                "The mean of y is the height at the mean of x. The intercept is at x = 0.",
            ),
            Mistake(lambda x, y: _axis(x, y)[::-1], "Return the intercept first, then the slope."),
            Mistake(lambda x, y: _axis(x, y)[1], "That is the slope alone. Return both numbers."),
        ],
    ),
    hints=[
        "Find the slope first, from `x.std()`, `y.std()` and `np.sign(x.corr(y))`.",
        "The line passes through the point of means, so the intercept is "
        "`y.mean() - slope * x.mean()`. End with `return intercept, slope`.",
    ],
    code="""
        def standardized_axis(x, y):
            slope = np.sign(x.corr(y)) * y.std() / x.std()
            return y.mean() - slope * x.mean(), slope
    """,
    why="Two means, two SDs and a sign are all that it takes. Every line in this lesson gets its "
    "intercept in the same way.",
)

agree = Exercise(
    "agree",
    "Make the four lines agree",
    question="""
        The four lines through the fish have slopes from 1.87 to 2.40. Drag fish until "y on x" is
        at least 0.95 times "x on y". Keep all 11 fish, and watch $r$ as you go.
    """,
    variable="fan",
    answer=Build(
        "model2",
        lambda w: w.fit.r**2 >= 0.95,
        [
            Slip(
                "fan.remove(1)",
                "Keep the same 11 fish: press Reset, and move them without adding or deleting.",
                when=lambda w: w.edits["add"] or w.edits["remove"],
            ),
            Slip(
                "fan.lean = 0.5",
                "No fish has moved yet. Drag them: the slider only chooses among the lines.",
                when=lambda w: not w.edits,
            ),
            Slip(
                "fan.move(0, y=90)",
                "The lines have opened further, because the points follow a line less closely "
                "than before.",
                when=lambda w: w.fit.r**2 < fish.Mass.corr(fish.No_eggs) ** 2,
            ),
            Slip(
                "fan.move(0, y=45)",
                "They are closing, but not enough yet. Which fish are furthest from the lines?",
                when=lambda w: w.fit.r**2 < 0.95,
            ),
        ],
        belongs=lambda w: w.first_data.equals(fish),
    ),
    hints=[
        "The lines differ only in how they measure the misses. What if there were hardly any?",
        "Drag the three or four fish with the longest residuals onto the line.",
    ],
    code="""
        fan.move(0, y=42)
        fan.move(1, y=48)
        fan.move(4, y=69)
        fan.move(5, y=82)
    """,
    why="The slope of y on x, divided by that of x on y, is exactly r². So the choice of line "
    "matters when the correlation is weak, and hardly at all when it is strong.",
)

attenuation = Exercise(
    "attenuation",
    "Work out an attenuation",
    question="""
        In an invented population, blood pressure rises by 2 mm Hg for each gram of salt that a
        person usually eats in a day. Usual intake has an SD of 3 g. A study measures it by
        questionnaire, with random errors whose SD is 4 g. What least-squares slope should the study
        expect?
    """,
    variable="expected",
    answer=Number(
        2 / (1 + (4 / 3) ** 2),
        [
            Mistake(2 * 3 / (3 + 4), "You have used the SDs. It is variances that add up."),
            Mistake(9 / 25, "That is the reliability. Multiply the true slope by it."),
            Mistake(2 * 9 / (3 + 4) ** 2, "Square each SD first, and then add."),
            Mistake(2 * 0.8, "0.8 was the clinic's reliability. Work out the questionnaire's."),
            Mistake(2 * 16 / 25, "The error's variance is on top. The true x's belongs there."),
            Mistake(2 * 25 / 9, "The fraction is upside down. Error in x flattens the line."),
            Mistake(2, "Random errors cancel in a mean, but not in a slope: they spread x out."),
        ],
    ),
    hints=[
        "Square each SD to get a variance. What share of the measured variance is real?",
        "The reliability is 3² / (3² + 4²). Multiply the true slope by it.",
    ],
    code="expected = 2 * 3**2 / (3**2 + 4**2)",
    why="The reliability is 9 / 25 = 0.36, and 2 × 0.36 = 0.72. However many people it asks, the "
    "study will find about a third of the real effect.",
)


def _overshoot(w: Any) -> float:
    return w.readouts["slope"] - w.readouts["true_slope"]


recover = Exercise(
    "recover",
    "Recover the true slope",
    question="""
        In the `monitors` explorer, set the error in $x$ to 1.00 SD. Then turn the residuals until
        the slope is within 0.04 of the slope before the error. Move no points. The **Residuals**
        slider gives $x$'s share of the error variance: can you work out the setting before you
        slide?
    """,
    variable="monitors",
    answer=Build(
        "model2",
        lambda w: abs(_overshoot(w)) <= 0.04,
        [
            Slip(
                "monitors.move(0, y=200)",
                "A point has changed. Press Reset, and use only the sliders.",
                when=lambda w: w.edits,
            ),
            Slip(
                "monitors.update(noise=0.5, lean=0.5)",
                "First set the error in x to exactly 1.00 SD.",
                when=lambda w: not np.isclose(w.noise, 1),
            ),
            Slip(
                "monitors.update(noise=1, lean=0.5)",
                "The line is still too flat. x now has more error than y, so even perpendicular "
                "residuals blame it too little.",
                when=lambda w: _overshoot(w) < -0.04,
            ),
            Slip(
                "monitors.update(noise=1, lean=1)",
                "Now the line is too steep. y has some error too, so x cannot take all the blame.",
                when=lambda w: _overshoot(w) > 0.04,
            ),
        ],
        belongs=lambda w: list(w.first_data) == ["clinic", "home"],
    ),
    hints=[
        "The error in x now has an SD of about 16, and that in y an SD of 8.",
        "x's share of the error variance is 16² / (16² + 8²).",
    ],
    code="monitors.update(noise=1, lean=0.8)",
    why="x has 256 / (256 + 64) = 0.8 of the error variance. Residuals that share the blame in "
    "that way find the true line, where least squares finds half its slope.",
)

reading = Exercise(
    "reading",
    "Read the limits",
    question="What do the limits for the slope tell us?",
    variable="reading",
    answer=pick_one(
        Wrong(
            "95% of the patients lie between the two lines that have these slopes.",
            "The limits are about the slope of the line. They say nothing of where single "
            "patients lie, and would close up if we had thousands.",
        ),
        Wrong(
            "The slope is not 0, so predictions and observations can stand in for each other.",
            "A slope above 0 shows only that the two are related. Agreement needs a slope of 1.",
        ),
        Wrong(
            "A slope of 1 is plausible, since 54 patients are too few to rule it out.",
            "The limits already allow for the number of patients. Is 1 between them?",
        ),
        Right("A slope of 1 is not plausible: the predictions vary less than the observations."),
    ),
    hints=[
        "Which slope would two measurements have if they agreed?",
        "Values between the limits are plausible, and values outside are not.",
    ],
    why="The limits, 0.65 and 0.88, leave out 1. That need not be a fault in a forecast, which "
    "should stay nearer the mean than the outcomes do. But one cannot stand in for the other.",
)

limits = Exercise(
    "limits",
    "Bootstrap a slope yourself",
    # The seed moves each limit by about 0.002. An answer counts as the pair that it is nearest.
    question="""
        Are daughters' heights more spread out than their mothers'? If so, the standardized axis has
        a slope above 1. Find the 95% bootstrap limits of that slope for `heights`, as
        `[lower, upper]`.
    """,
    variable="limits",
    answer=Values(
        pd.Series({"lower": 1.0355, "upper": 1.141}),
        [
            Mistake(
                [1.044, 1.132],
                "Those are as narrow as 90% limits. Check the level, and draw 2,000 resamples.",
            ),
            Mistake(
                [1.019, 1.159],
                "Those are as wide as 99% limits. Check the level, and draw 2,000 resamples.",
            ),
            Mistake(
                [1.075, 1.298],
                "Those are for the major axis, which is the default. Ask for "
                '`method="standardized"`.',
            ),
            Mistake(
                [0.878, 0.964], "The roles are swapped. Put `daughter` on the left of the `~`."
            ),
            Mistake(
                [0.49, 0.593],
                "Those are for the least-squares slope. Bootstrap a fit from `rk.model2`.",
            ),
            Mistake([1.141, 1.0355], "Give the lower limit first."),
        ],
        within=0.012,
        digits=3,
    ),
    hints=[
        'Fit with `rk.model2(..., method="standardized")`, and hand the fit to `rk.bootstrap`.',
        '`.confint()` has a row for each coefficient. Pick the slope\'s with `.loc["mother"]`.',
    ],
    code="""
        axis = rk.model2("daughter ~ mother", heights, method="standardized")
        limits = rk.bootstrap(axis, seed=1).confint().loc["mother"]
    """,
    why="The limits are about 1.04 and 1.14. They leave out 1, so the daughters' heights are a "
    "little more spread out than their mothers'.",
)

choose = Exercise(
    "choose",
    "Choose the line",
    question="""
        In which of these invented studies is a Model II line the better choice? Give all that
        apply, as in `"a, b"`.
    """,
    variable="studies",
    answer=pick_all(
        Wrong(
            "A vet wants to estimate a horse's weight from a rough tape measurement of its girth.",
            "The tape has error, but the aim is to predict from just such a measurement. "
            "Least squares does that best.",
        ),
        Right(
            "A laboratory asks whether two equally noisy glucose meters read on the same scale.",
            "Look for two measurements of one thing, where neither is the predictor.",
        ),
        Wrong(
            "A grower gives plots 0, 10, 20 or 30 kg of fertiliser, and wants the gain for each "
            "kg.",
            "The grower sets x, so it has next to no error, and there is nothing to correct.",
        ),
        Arguable(
            "A zoologist asks whether the legs of wild lizards scale in proportion to their bodies."
        ),
    ),
    hints=[
        "Ask two things of each study. Is the aim to predict? Did somebody set x?",
        "Model II is for the studies where both answers are no.",
    ],
    why="The meters have error in both variables, and the question is about the slope itself. The "
    "vet wants a prediction, and the grower controls x. The lizards may go either way: Model II is "
    "usual there, but their scatter is mostly natural, so many prefer least squares.",
)

LESSON = Lesson(
    "model2",
    [x_on_y, meaning, standardized, function, agree, attenuation, recover, reading, limits, choose],
    asks="What if $x$ has errors too?",
    core=True,
    topics={
        "The major axis, and its dependence on units": ["The major axis", "Units"],
        "The standardized (reduced) major axis": "The standardized axis",
        "Error in x, and attenuation": "Error in x",
        "The bootstrap": "Could the slope be 1?",
        "Choosing between Model I and Model II": "Which line for which question?",
        "Deming regression; the ranged major axis": ["Deming regression", "The ranged major axis"],
    },
    beliefs={
        "The best line runs along the cloud.": (
            "A line drawn by eye is far steeper than the least-squares line."
        ),
        "x on y is the same line turned round.": (
            "Predicting there and back does not return to the start."
        ),
    },
    plan=[
        (5, "Everyone draws a line by eye. Collect the slopes, then reveal the four lines.", []),
        (10, "Turning the residuals, and the major axis.", [x_on_y, meaning]),
        (11, "Units and the standardized axis.", [standardized, function, agree]),
        (12, "Error in x. Take the prediction by a show of hands.", [attenuation, recover]),
        (7, "Bootstrap limits, and a slope of 1.", [reading, limits]),
        (5, "Which line for which question.", [choose]),
    ],
    demonstrate=[
        "Let the class steer your line through the heights, then switch on Four lines.",
        "Turn the residuals from vertical to horizontal: the line swings about the point of means.",
        "Add 0.5 SD of error to x, and turn to perpendicular: the true slope comes back.",
    ],
)
