"""Robust lines and the bootstrap: least absolute deviations, resamples, and limits."""

import numpy as np

import regression_kit as rk
from regression_kit.exercises import (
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
    one_move,
    pick_one,
    signed,
)

anscombe, beetles, cars = rk.load("anscombe"), rk.load("beetles"), rk.load("cars")
stars = rk.load("stars_cyg")
first_slope = rk.lm("y3 ~ x3", anscombe).slope

score = Exercise(
    "score",
    "Score a line",
    question=r"""
        Finish the function. It returns the sum of the absolute residuals about the line
        $\hat y = a + bx$, where `x` and `y` are columns.
    """,
    variable="absolute_sum",
    starter="""
        def absolute_sum(a, b, x, y):
            return ...
    """,
    answer=Function(
        lambda a, b, x, y: np.linalg.norm(y - a - b * x, 1),
        [(9, -0.05, beetles.Humid, beetles.WtLoss), (3, 0.5, anscombe.x3, anscombe.y3)],
        [
            Mistake(
                lambda a, b, x, y: abs((y - a - b * x).sum()),
                "You added first, so misses above and below cancelled. Take absolute values first.",
            ),
            Mistake(
                lambda a, b, x, y: (y - a - b * x).sum(),
                "Misses above and below the line cancel. Take their absolute values.",
            ),
            Mistake(
                lambda a, b, x, y: ((y - a - b * x) ** 2).sum(),
                "That is the score for least squares. Use absolute values in place of squares.",
            ),
            Mistake(
                lambda a, b, x, y: abs(y - a - b * x).mean(),
                "That is their mean. The score is their sum.",
            ),
            Mistake(
                lambda a, b, x, y: abs(y - a + b * x).sum(),
                "The whole prediction must be taken away, so put brackets round it.",
            ),
            Mistake(
                lambda a, b, x, y: abs(y - a - b * x),
                "Those are the absolute residuals, one for each row. Add them up.",
            ),
        ],
    ),
    hints=[
        "The residuals are `y - (a + b * x)`.",
        "Put `abs(...)` round them, and then call `.sum()`.",
    ],
    code="""
        def absolute_sum(a, b, x, y):
            return abs(y - (a + b * x)).sum()
    """,
    why="The LAD line is the pair of a and b that makes this score as small as it can be.",
)

meaning = Exercise(
    "meaning",
    "Say what a LAD slope means",
    question="""
        In an invented town, the LAD line of house price on floor area has a slope of 2,000 euros
        for each square metre. Which statement does that support?
    """,
    variable="meaning",
    answer=pick_one(
        Wrong(
            "Houses with one more square metre have a mean price 2,000 euros higher.",
            "That is what a least-squares slope says. A few palaces would pull a mean up, "
            "and leave the LAD line where it is.",
        ),
        Wrong(
            "Half of the houses cost more than 2,000 euros for each square metre.",
            "A slope compares houses of different sizes. It is not price divided by area, "
            "because the line has an intercept too.",
        ),
        Wrong(
            "Adding a square metre to a house raises its price by 2,000 euros.",
            "These are different houses, and the larger may also be in better streets. "
            "A robust line is no better at showing cause.",
        ),
        Right("Houses with one more square metre have a median price 2,000 euros higher."),
    ),
    hints=[
        "Which kind of average makes the absolute misses least?",
        "A slope compares that average of y, at two values of x that are one unit apart.",
    ],
    why="The LAD line follows the median of y, as least squares follows the mean. For skewed "
    "things such as prices, the two can differ even when no value is wrong.",
)

apart = Exercise(
    "apart",
    "Pull the two lines apart",
    question="""
        Press Reset in the `tug` explorer. Move **just one** point, so that the least-squares slope
        falls below 0.2 while the LAD slope stays above 0.33.
    """,
    variable="tug",
    answer=Build(
        "points",
        lambda w: w.fit.slope < 0.2 and rk.lad("y3 ~ x3", w.data).slope > 0.33,
        [
            *one_move("tug", "tug.move(2, y=5); tug.move(5, y=5)"),
            Slip(
                "tug.move(0, y=13)",
                "Least squares is no flatter. To flatten it, lift the left end or sink the right.",
                when=lambda w: w.fit.slope > first_slope - 1e-9,
            ),
            Slip(
                "tug.move(5, y=4.5)",
                "It is flatter, but not flat enough. Use the longest lever and the largest miss "
                "that you can.",
                when=lambda w: w.fit.slope >= 0.2,
            ),
            Slip(
                "tug.move(5, x=40, y=4)",
                "That point has enough leverage to tilt the LAD line too. Press Reset, and move "
                "one straight up or down.",
                when=lambda w: rk.lad("y3 ~ x3", w.data).slope <= 0.33,
            ),
        ],
        belongs=lambda w: w.first_data.equals(anscombe),
    ),
    hints=[
        "Least squares tilts most for a large residual at one end of x.",
        "Drag the point at the far left to the top of the plot.",
    ],
    code="tug.move(7, y=13)",
    why="Least squares gives way to one large miss. LAD counts it as one vote, and stays with the "
    "points that agree.",
)

TYPO = 5000

helps = Exercise(
    "helps",
    "Where would LAD help?",
    question="""
        Each of these invented datasets has 40 rows and one problem. In which will LAD give a much
        better slope than least squares?
    """,
    variable="helps",
    answer=pick_one(
        Wrong(
            f"One $x$ was typed as {TYPO:,} in place of 50. The other $x$ values are below 100.",
            "That point has enormous leverage. Like the giants, it captures the LAD line too.",
        ),
        Right(f"One $y$ was typed as {TYPO:,} in place of 50. The other $y$ values are below 100."),
        Wrong(
            "The points follow a clear curve, which rises steeply and then levels off.",
            "A LAD line is still straight. A curve needs a transformation or a curved fit.",
        ),
        Wrong(
            "The errors are normal with equal spread, but large, so that $r$ is only 0.2.",
            "With normal errors, least squares is the more precise, however large they are.",
        ),
    ),
    hints=[
        "Sketch each scatterplot. Which is like Anscombe's, and which like the stars?",
        "LAD ignores how far a point is above the line, but not how far it is along x.",
    ],
    why=f"To LAD, a y of {TYPO:,} is just one more point above the line. Still, the best cure for "
    "a typing error is to find it and correct it.",
)

n = len(rk.load("sbp"))
one_miss = (n - 1) / n
all_miss = one_miss**n
raised = str(n).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))  # as an exponent

missed = Exercise(
    "missed",
    "The chance of being missed",
    question=f"""
        The blood pressure data have {n} rows, and one is an outlier. What is the chance that a
        resample misses that row altogether? Give a number between 0 and 1, to three decimals.
    """,
    variable="missed",
    answer=Number(
        all_miss,
        [
            Mistake(one_miss, f"That is the chance that one draw misses it. There are {n} draws."),
            Mistake(1 / n, f"That is the chance that one draw picks it. All {n} must miss it."),
            Mistake(1 - all_miss, "That is the chance that it is drawn at least once."),
            Mistake(
                1 / 3,
                "That is the rough share that you saw. Work it out from the chance for one draw.",
            ),
            Mistake((8 / 9) ** 9, f"That is for the nine rows of beetles. These data have {n}."),
        ],
        also=[round(one_miss, 3) ** n],
        digits=3,
    ),
    hints=[
        "What is the chance that the first draw picks some other row?",
        "The draws are independent, so multiply that chance by itself, once for each draw.",
    ],
    code=f"missed = ({n - 1} / {n}) ** {n}",
    why=f"({n - 1}/{n}){raised} = {all_miss:.3f}. For large samples it settles at "
    f"{np.exp(-1):.3f}, so a resample always misses a little over a third of the rows.",
)

bug = Exercise(
    "bug",
    "Find the bug",
    question="""
        A student copies that loop, and gets a standard error of 0. What did they get wrong?
    """,
    variable="bug",
    answer=pick_one(
        Right("They left out `replace=True`."),
        Wrong(
            "They drew 100 resamples, not 1,000.",
            "Fewer resamples make the standard error rougher, but their slopes still vary.",
        ),
        Wrong(
            "They resampled each column separately.",
            "That is a real bug: it breaks up the pairs. But the slopes would then vary "
            "widely, around 0.",
        ),
        Wrong(
            "They drew 90 rows each time, not 9.",
            "That is a real bug, and makes the standard error too small. But the resamples "
            "would still differ.",
        ),
    ),
    hints=[
        "An SD of 0 means that every resample had the same slope.",
        "Does the order of the rows change a line?",
    ],
    why="Nine rows drawn from nine without replacement are the same rows, shuffled. They give the "
    "same line every time.",
)

# The lesson's loop draws the same rows as this, from the same seed.
beetle_fit = rk.lm("WtLoss ~ Humid", beetles)
slopes = rk.bootstrap(beetle_fit, 1000, seed=1).samples["Humid"]
middle = slopes.quantile([0.05, 0.95]).set_axis(["lower", "upper"])

limits = Exercise(
    "limits",
    "Limits from the slopes",
    question="""
        The list `slopes` holds the 1,000 least-squares slopes from our loop. Use `np.percentile` to
        find the **90%** percentile limits, as `[lower, upper]`.
    """,
    variable="limits",
    answer=Values(
        middle,
        [
            Mistake(
                slopes.quantile([0.025, 0.975]).to_numpy(),
                "Those are the 95% limits. How much is left for each tail at 90%?",
            ),
            Mistake(
                slopes.quantile([0.1, 0.9]).to_numpy(),
                "That cuts 10% from each tail, and keeps only 80%. The tails share the 10%.",
            ),
            Mistake(
                slopes.quantile([0, 0.9]).to_numpy(),
                "That cuts all 10% from the top. Keep the middle 90%.",
            ),
            Mistake(
                slopes.quantile([0.0005, 0.0095]).to_numpy(),
                "`np.percentile` counts from 0 to 100, and you have given it fractions.",
            ),
        ],
    ),
    hints=[
        "The middle 90% leaves 5% in each tail.",
        "`np.percentile(slopes, [25, 75])` would give the middle 50%.",
    ],
    code="limits = np.percentile(slopes, [5, 95])",
    why=f"The limits are about {signed(middle.lower, '.3f')} and {signed(middle.upper, '.3f')}. "
    "Unlike b ± t* × SE, they need not be the same distance from the estimate, "
    f"{signed(beetle_fit.slope, '.3f')}.",
)

lad_boot = rk.bootstrap(rk.lad("dist ~ speed", cars), 5000, seed=1)
lad_se, least_squares_se = lad_boot.se["speed"], rk.lm("dist ~ speed", cars).se["speed"]

se = Exercise(
    "se",
    "Bootstrap a LAD line",
    question=f"""
        `rk.load("cars")` has the stopping distances, `dist`, of {len(cars)} cars at various speeds,
        `speed`. What is the bootstrap standard error of the LAD slope? Use at least 2,000
        resamples.
    """,
    variable="lad_se",
    answer=Number(
        lad_se,
        [
            Mistake(
                least_squares_se,
                "That is about right for least squares. Bootstrap the fit from `rk.lad`.",
            ),
            Mistake(lad_boot.coef["speed"], "That is the slope itself. Read its standard error."),
            Mistake(
                lad_se / np.sqrt(2000),
                "The SD of the resampled slopes is already the standard error. Do not divide it.",
            ),
        ],
        within=0.04,  # what the choice of seed can change
    ),
    hints=[
        'Fit with `rk.lad("dist ~ speed", rk.load("cars"))`, and hand the fit to `rk.bootstrap`.',
        'The result has `.se`, with one value for each coefficient. Ask for `.se["speed"]`.',
    ],
    code="""
        fit = rk.lad("dist ~ speed", rk.load("cars"))
        lad_se = rk.bootstrap(fit, resamples=2000, seed=1).se["speed"]
    """,
    why=f"It is about {lad_se:.2f}, against {least_squares_se:.2f} for least squares. Another "
    "seed changes the second digit a little.",
)

rising = Exercise(
    "rising",
    "Catch a rising line",
    question="""
        In the `giants` explorer, with least squares, press **Draw 1** until the latest resample has
        a slope above 0.5. Stop there, and look at the four giants.
    """,
    variable="giants",
    answer=Build(
        "bootstrap",
        lambda w: w.draws and w.readouts["slope"] > 0.5,
        [
            Slip(
                'giants.update(draws=1, method="lad")',
                "Set Line back to least squares.",
                when=lambda w: w.method != "least_squares",
            ),
            Slip(
                "giants.draws = 2",
                'This resample has too many giants to rise that steeply. Watch "this slope", and '
                "draw again.",
                when=lambda w: w.draws and w.readouts["slope"] <= 0.5,
            ),
        ],
        belongs=lambda w: w.data.equals(stars),
    ),
    hints=[
        "The check reads only the latest resample, so draw one at a time.",
        "Press Reset, and then Draw 1 four times.",
    ],
    code="giants.draws = 4",
    why="Most of the giants are rings: this resample happened to miss them. The sign of the slope "
    "depends on how many of four stars are drawn.",
)

narrower = Exercise(
    "narrower",
    "Narrow the limits",
    question="""
        A student's limits, from 2,000 resamples of 20 rows, are too wide to be useful. What would
        make them narrower, and still honest?
    """,
    variable="narrower",
    answer=pick_one(
        Wrong(
            "Drawing 200,000 resamples in place of 2,000.",
            "More resamples fill in the same pile more smoothly. Its width stays as it is.",
        ),
        Wrong(
            "Drawing 80 rows, from the same 20, for each resample.",
            "The limits would narrow, but they would describe a study of 80 cases that nobody did.",
        ),
        Right("Measuring 60 new cases, and resampling all 80 rows."),
        Wrong(
            "Trying many seeds, and keeping the narrowest limits.",
            "Seeds differ only by chance. Picking one for its result hides uncertainty that "
            "is still there.",
        ),
    ),
    hints=[
        "Did the SD of the slopes shrink when you drew another 1,000?",
        "Which choice brings in something that the 20 rows did not already hold?",
    ],
    why="The bootstrap measures uncertainty, and cannot remove it. Four times the data gives "
    "limits about half as wide.",
)

LESSON = Lesson(
    "robust",
    [score, meaning, apart, helps, missed, bug, limits, se, rising, narrower],
    asks="Can a line resist wild points, and how sure is it?",
    topics={
        "Least absolute deviations": "Least absolute deviations",
        "The bootstrap": ["The bootstrap", "What the bootstrap cannot do"],
    },
    plan=[
        (10, "Absolute values, the median and the LAD line.", [score, meaning]),
        (12, "What LAD resists, and what it does not.", [apart, helps]),
        (10, "One resample, then thousands.", [missed]),
        (11, "The loop by hand, then bias, standard error and limits.", [bug, limits, se]),
        (7, "What the bootstrap cannot do.", [rising, narrower]),
    ],
    demonstrate=[
        "Drag Anscombe's outlier from top to bottom: least squares swings, and LAD stays.",
        "Take a vote on the stars before you show them: LAD is captured too.",
        "Draw nine numbered slips from a hat, with replacement. Then press Draw 1, and Draw 1,000.",
    ],
)
