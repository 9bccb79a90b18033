"""Polynomials and interactions: curves, overfitting, groups and nested models."""

from typing import Any

import numpy as np

import regression_kit as rk
from regression_kit.exercises import (
    Build,
    Exercise,
    Lesson,
    Mistake,
    Model,
    Number,
    Right,
    Slip,
    Wrong,
    pick_one,
)

cars, house = rk.load("cars"), rk.load("whiteside")
seen = cars.iloc[::4]
line, cubic = rk.lm("dist ~ speed", cars), rk.lm("dist ~ poly(speed, 3)", cars)
drop = line.rss - cubic.rss
before, after = (rk.lm("Gas ~ Temp", house[house.Insul == when]) for when in ("Before", "After"))
gap, turn = before.intercept - after.intercept, after.slope - before.slope
SLACK = 0.25  # tablets


def distance(table: Any, degree: int, speed: float) -> float:
    return float(np.polynomial.Polynomial.fit(table.speed, table.dist, degree)(speed))


def past_half(explorer: Any) -> float:
    """How far the slider is beyond the dose of antacid that halves the aspirin's slope."""
    coef = explorer.fit.coef
    return explorer.held + coef["aspirin"] / (2 * coef["aspirin:antacid"])


change = Exercise(
    "change",
    "Read a quadratic",
    question=r"""
        An invented throw on Mars has $\widehat{\text{height}} = 1.2 + 9.0\,t - 1.86\,t^2$. The
        height is in metres. What is the predicted height at 3 seconds minus that at 2 seconds?
    """,
    variable="change",
    answer=Number(
        9.0 - 1.86 * (3**2 - 2**2),
        [
            Mistake(9.0, "That is b₁ alone. When t goes from 2 to 3, t² changes as well."),
            Mistake(9.0 - 1.86, "t rises by 1, but t² rises by more than 1. From what, to what?"),
            Mistake(
                9.0 - 2 * 1.86 * 3,
                "That is the slope at the instant t = 3. Predict at both times, and subtract.",
            ),
            Mistake(1.2 + 27 - 1.86 * 9, "That is the height at 3 seconds. Take away that at 2."),
            Mistake(
                9.0 - 2 * 1.86 * 2,
                "That is the slope at the instant t = 2. It keeps changing during the next "
                "second, so predict at both times.",
            ),
        ],
    ),
    hints=[
        "Work out the two heights, and subtract.",
        "In Python a square is `3**2`. The height at 2 seconds is 11.76 metres.",
    ],
    code="change = (1.2 + 9.0 * 3 - 1.86 * 3**2) - (1.2 + 9.0 * 2 - 1.86 * 2**2)",
    why="11.46 − 11.76 = −0.30 metres. The ball has passed its peak, although b₁ is +9.0.",
)

quadratic = Exercise(
    "quadratic",
    "Fit a quadratic",
    question="""
        A car rolls on while its driver reacts, for a distance in proportion to its speed. Then it
        brakes, for a distance in proportion to speed squared. Fit `dist` in `cars` with both terms
        and an intercept. Give the fit itself.
    """,
    variable="stopping",
    answer=Model(
        rk.lm("dist ~ poly(speed, 2)", cars),
        [
            Mistake(line, "That is the straight line. Add a term for the square."),
            Mistake(
                rk.lm("dist ~ I(speed^2)", cars),
                "That is braking alone. Keep `speed` too, for the driver's reaction.",
            ),
            Mistake(
                rk.lm("dist ~ I(speed + speed^2)", cars),
                "Inside one `I()` the two become a single column. Each needs its own coefficient.",
            ),
            Mistake(
                rk.lm("dist ~ speed + I(speed^2) - 1", cars),
                "Theory does suggest a curve through 0, but keep the intercept here.",
            ),
        ],
    ),
    hints=[
        "Copy the formula for the ball, and change its names.",
        "The right side has two terms: the column, and its square inside `I()`.",
    ],
    code='stopping = rk.lm("dist ~ speed + I(speed^2)", cars)',
    why="The curve is 2.47 + 0.913 × speed + 0.100 × speed². At 4 mph it predicts 7.7 feet, "
    "where the line gave −1.8. See it with `stopping.plot()`.",
)

beyond = Exercise(
    "beyond",
    "Leave the data",
    question="""
        The fastest car in `seen` went at 24 mph. What stopping distance does the curve of degree 6,
        fitted to `seen`, predict at 30 mph?
    """,
    variable="at_30",
    answer=Number(
        distance(seen, 6, 30),
        [
            Mistake(distance(cars, 6, 30), "That curve is fitted to all 50 cars. Use `seen`."),
            Mistake(
                distance(seen, 9, 30),
                "That is degree 9: the loop left its last fit in `curve`. Fit degree 6 afresh.",
            ),
            Mistake(distance(seen, 1, 30), "That is the straight line. Use `poly(speed, 6)`."),
            Mistake(
                rk.lm("dist ~ I(speed^6)", seen).predict(30)["fit"].item(),
                "That has the sixth power alone. Degree 6 has all the powers from 1 to 6.",
            ),
        ],
    ),
    hints=[
        'Fit `"dist ~ poly(speed, 6)"` to `seen`. Believe what it says, however odd.',
        '`.predict(30)` gives a table, and its column `"fit"` holds the prediction.',
    ],
    code="""
        sixth = rk.lm("dist ~ poly(speed, 6)", seen)
        at_30 = sixth.predict(30)["fit"]
    """,
    why="4,910 feet is nearly a mile, from a curve with R² = 0.95, only 6 mph beyond the data. "
    "The line says 100 feet, and the quadratic 142.",
)

degree = Exercise(
    "degree",
    "Choose a degree",
    question="""
        Four polynomials are fitted to one set of rows, and tried on another. Which would you use
        for new rows?

        | | degree | $R^2$ | RMS error, seen | RMS error, held out |
        |:-:|:-:|:-:|:-:|:-:|
    """,
    variable="best",
    answer=pick_one(
        Wrong(
            "| 1 | 0.51 | 7.0 | 7.3 |",
            "Its two errors agree, but both are large. It is too stiff, and misses a real "
            "bend that another fit catches.",
        ),
        Right("| 2 | 0.84 | 4.0 | 4.5 |"),
        Wrong(
            "| 5 | 0.91 | 3.0 | 5.8 |",
            "It beats the lower degrees only on the rows that it has seen. Which column "
            "speaks for new rows?",
        ),
        Wrong(
            "| 9 | 0.99 | 1.0 | 19.6 |",
            "R² and the error on seen rows always favour the highest degree. On new rows "
            "this fit is the worst of the four.",
        ),
    ),
    hints=[
        "Two of the columns are bound to improve as the degree rises, so they cannot decide.",
        "Held-out rows stand in for new ones.",
    ],
    why="Degree 2 has the smallest held-out error. A lower degree misses the shape, and higher "
    "ones follow the noise.",
)

saving = Exercise(
    "saving",
    "Find the saving",
    question="""
        By the model `twisted`, how much less gas does the insulated house use in a week at 8 °C?
        Give a positive number, in thousands of cubic feet.
    """,
    variable="saving",
    answer=Number(
        (before.predict(8) - after.predict(8))["fit"].item(),
        [
            Mistake(gap, "That uses the coefficient of `after` alone. The product changes too."),
            Mistake(
                gap + 8 * turn,
                "Check the signs. The two coefficients pull opposite ways, since the lines draw "
                "together as it gets warmer.",
            ),
            Mistake(8 * turn, "That is the product's part alone. The term `after` changes too."),
            Mistake(gap - turn, "The product's coefficient must be multiplied by the temperature."),
            Mistake(
                rk.lm("Gas ~ Temp + Insul", house).coef["InsulBefore"],
                "That is from the parallel lines. In `twisted` the saving depends on the weather.",
            ),
            Mistake(
                after.predict(8)["fit"].item(),
                "That is the gas used after insulation. Compare it with the gas used before.",
            ),
        ],
        within=0.01,
    ),
    hints=[
        "Predict twice at `Temp` = 8: with `after` = 0, and with `after` = 1.",
        "Only two terms differ between the predictions: `after`, and `Temp:after`.",
    ],
    code='saving = -(twisted.coef["after"] + twisted.coef["Temp:after"] * 8)',
    why="2.130 − 0.1153 × 8 = 1.21 thousand cubic feet. With an interaction there is no one "
    "saving: you must say at what temperature.",
)

main_effect = Exercise(
    "main_effect",
    "Say what a main effect means",
    question="In `twisted`, the coefficient of `after` is −2.13. What does it estimate?",
    variable="meaning",
    answer=pick_one(
        Right("The difference in gas, after minus before, in a week at 0 °C."),
        Wrong(
            "The difference in gas, after minus before, at any one temperature.",
            "That would be so for parallel lines. These draw together, so their gap changes.",
        ),
        Wrong(
            "The difference in gas, after minus before, averaged over all weeks.",
            "The two groups' means differ by only 1.27. A coefficient compares weeks at one "
            "temperature. Which?",
        ),
        Wrong(
            "The difference in gas for each degree warmer, after insulation.",
            "That is the slope after insulation, −0.278. It comes from `Temp` and the product.",
        ),
    ),
    hints=[
        "After minus before is −2.13 + 0.115 × Temp.",
        "When is that just −2.13?",
    ],
    why="With a product in the model, a main effect holds only where the other predictor is 0. "
    "If 0 is far outside the data, it means little by itself.",
)

halve = Exercise(
    "halve",
    "Halve the aspirin's effect",
    question="""
        Two measurements can interact too. In lesson 14 the antacid added the same pain at every
        dose of aspirin, even at none. It is more likely to blunt each tablet. Here is a simulated
        trial of 30 patients, with doses in tablets.

        Let the aspirin's slope depend on the antacid. Then slide to the dose of antacid at which a
        tablet of aspirin does **half** as much as it does with no antacid.
    """,
    variable="doses",
    answer=Build(
        "plane",
        lambda w: abs(past_half(w)) <= SLACK,
        [
            Slip(
                "doses.held = 3",
                "On a flat plane every slice has the same slope. Which term lets it change?",
                when=lambda w: "aspirin:antacid" not in w.fit.coef or not w.x1,
            ),
            Slip(
                "doses.update(interaction=True, held=1)",
                "Here the aspirin still has more than half of its effect. Compare this slice's "
                "slope with the slope at an antacid of 0.",
                when=lambda w: past_half(w) < -SLACK,
            ),
            Slip(
                "doses.update(interaction=True, held=5)",
                "Here less than half of the effect is left. The aim is half of the slope at an "
                "antacid of 0, and not a level line.",
                when=lambda w: past_half(w) > SLACK,
            ),
        ],
        belongs=lambda w: list(w.data) == ["aspirin", "antacid", "pain"],
    ),
    hints=[
        "Switch on the product, and read the slope of the slice at an antacid of 0.",
        "Halve that number, and slide until the slope of the slice matches it.",
    ],
    code="doses.update(interaction=True, held=3.8)",
    why="The slope is −1.516 + 0.2017 × antacid, which is halved at about 3.8 tablets. The "
    "product's coefficient is a change in a slope: so much for each tablet of antacid.",
)

nested = Exercise(
    "nested",
    "Test two terms at once",
    question="""
        For all 50 `cars`, compare the straight line with the polynomial of degree 3. What is $F$?
        Use the formula; then you can confirm it with `.anova()`.
    """,
    variable="f",
    answer=Number(
        line.anova(cubic)["f"].iloc[1],
        [
            Mistake(
                drop / (cubic.rss / 46),
                "Divide the drop in RSS by the number of extra coefficients. How many are there?",
            ),
            Mistake(
                drop / 3 / (cubic.rss / 46),
                "The line already has `speed`, so not all three powers are extra.",
            ),
            Mistake(
                drop / 2 / (line.rss / 48),
                "The bottom of the fraction comes from the large model, not from the line.",
            ),
            Mistake(
                drop / 2 / (cubic.rss / 48),
                "n − 2 is for a line. The cubic has four coefficients, with its intercept.",
            ),
            Mistake(
                drop / 2 / (cubic.rss / 47),
                "Count the intercept too: the cubic has four coefficients.",
            ),
            Mistake(drop / 2 / (cubic.rss / 52), "52 was for the house. There are 50 cars."),
            Mistake(line.anova(cubic)["p"].iloc[1], "That is the p-value. Give F itself."),
            Mistake(
                cubic.f_test.f,
                "That is the F in the cubic's summary, which compares it with the mean alone.",
            ),
        ],
        also=[(0.673 - 0.651) / 2 / (0.327 / 46)],  # from each R² to three digits
    ),
    hints=[
        'Fit `"dist ~ speed"` and `"dist ~ poly(speed, 3)"`, and take `.rss` of each.',
        "There are 2 extra coefficients, and the large model has 50 − 4 degrees of freedom.",
    ],
    code="""
        small = rk.lm("dist ~ speed", cars)
        large = rk.lm("dist ~ poly(speed, 3)", cars)
        f = ((small.rss - large.rss) / 2) / (large.rss / 46)
    """,
    why="RSS drops from 11,354 to 10,634, so F = 1.56 and p = 0.22. Two useless terms would "
    "often do as much.",
)

verdict = Exercise(
    "verdict",
    "Weigh the test against the theory",
    question="""
        For all 50 cars, the test of the line against the quadratic gives $p = 0.14$. What should
        you conclude?
    """,
    variable="conclusion",
    answer=pick_one(
        Wrong(
            "Stopping distance is a straight-line function of speed, so the theory is wrong.",
            "A large p-value does not prove the small model. A gentle bend is hard to see "
            "in 50 noisy stops, all at 25 mph or less.",
        ),
        Wrong(
            "There is a 14% chance that the straight line is the true model for these cars.",
            "A p-value assumes the line, and asks how often chance would give so large a "
            "drop in RSS. It is not the chance that the line is true.",
        ),
        Right("These data alone do not rule out the line, though the curve may still be right."),
        Wrong(
            "The quadratic has the higher $R^2$, so these data show that it is the right model.",
            "The larger of two nested models never has a lower R², even if its extra term "
            "is noise. That is why we test.",
        ),
    ),
    hints=[
        "What does the test assume in order to work out p?",
        "Failing to find a bend is not the same as finding that there is none.",
    ],
    why="Over these speeds the two fits differ little. Physics, and the line's negative "
    "distances, are still good reasons to prefer the quadratic.",
)

bend = Exercise(
    "bend",
    "Mend the plane with one term",
    question="""
        Press **Edge on**, then **Side**, and look for a pattern in the stems. Keep both predictors,
        and add the **one** term that removes the pattern. Decide from the picture before you try
        the switches.
    """,
    variable="surface",
    answer=Build(
        "plane",
        lambda w: w.x2_squared,
        [
            Slip(
                "surface.update(x2=False, x2_squared=True)",
                "Keep both predictors. A square without its own column must turn exactly at 0.",
                when=lambda w: not (w.x1 and w.x2),
            ),
            Slip(
                "surface.update(x2_squared=True, interaction=True)",
                "That is more than one new term. Each raises R² a little, but one does nearly all "
                "the work.",
                when=lambda w: w.x1_squared + w.x2_squared + w.interaction > 1,
            ),
            Slip(
                "surface.interaction = True",
                "That twists the surface, but each wire stays straight, and the dots follow a "
                "curve.",
                when=lambda w: w.interaction,
            ),
            Slip(
                "surface.x1_squared = True",
                "That bends the surface along spending. Compare Front with Side: in which do the "
                "dots curve?",
                when=lambda w: w.x1_squared,
            ),
        ],
        belongs=lambda w: list(w.data) == ["expend", "frac", "sat"],
    ),
    hints=[
        "Seen edge on, the dots lie above the plane at both ends. Is that a bend or a twist?",
        "Scores fall steeply and then level off. Along which axis?",
    ],
    code="surface.x2_squared = True",
    why="The square of `frac` lifts R² from 0.819 to 0.886 (F = 26.8, p < 0.001). The coefficient "
    "of spending drops from 12.3 to 7.9: it depends on the shape of the rest of the model too.",
)

LESSON = Lesson(
    "polynomial",
    [change, quadratic, beyond, degree, saving, main_effect, halve, nested, verdict, bend],
    asks="What if the slope itself changes?",
    topics={
        "Polynomials and overfitting": ["A curve from a new column", "Overfitting"],
        "Extrapolation": "Overfitting",
        "Factors and indicators": "Groups as predictors",
        "Interactions": ["Reading an interaction", "Curved surfaces"],
        "Comparing nested models": "Are the extra terms needed?",
    },
    beliefs={
        "A higher R², or a wigglier curve, is better.": (
            "Noise raises R², and the closest curve predicts held-out rows badly."
        ),
    },
    plan=[
        (11, "The cars, and the ball's arc in a flat plane.", [change, quadratic]),
        (11, "Raise the degree until the curve is absurd, then test it.", [beyond, degree]),
        (
            15,
            "The indicator, and the twist that gives each group its slope.",
            [saving, main_effect, halve],
        ),
        (8, "The F test for nested models.", [nested, verdict]),
        (5, "Bend the states' plane in exercise 10, and what to remember.", [bend]),
    ],
    demonstrate=[
        "With the ball, switch on time: the sign changes. Then press Front, and Edge on.",
        "At degree 9, nudge one car and watch the ends of the curve swing. Repeat at degree 2.",
        "With the house, press Front and switch the product on and off: the lines fan out.",
    ],
)
