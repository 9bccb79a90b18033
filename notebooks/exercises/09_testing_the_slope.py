"""Testing the slope: standard errors, t, p, intervals, power and assumptions."""

import numpy as np
from scipy.special import ndtr

import regression_kit as rk
from regression_kit.exercises import (
    Build,
    Exercise,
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
from regression_kit.stats.distributions import t_critical, t_test

people = rk.load("sbp")
fit = rk.lm("sbp ~ age", people)
rest = rk.lm("sbp ~ age", people.drop(1))
beetles = rk.lm("WtLoss ~ Humid", rk.load("beetles"))
TOO_FEW = "A few samples give only a rough figure. Press Draw 1,000."

halve = Exercise(
    "halve",
    "Halve the spread of the slopes",
    question="""
        Press Reset, and draw at least 1,000 samples. The SD of the slopes is about 0.2. Change
        **only** $n$, until that SD is between 0.095 and 0.105.
    """,
    variable="studies",
    answer=Build(
        "sampling",
        lambda w: 0.095 <= w.readouts["sd"] <= 0.105,
        [
            Slip("studies.n = 120", TOO_FEW, when=lambda w: w.draws < 1000),
            Slip(
                "studies.update(draws=1001, sigma=8)",
                "A real study seldom gets to choose σ. Leave it at 16 and the spread of x at 1, "
                "and change only n.",
                when=lambda w: (w.sigma, w.spread) != (16, 1),
            ),
            Slip(
                "studies.update(draws=1001, n=60)",
                "The slopes still vary too much. Their SD falls more slowly than n rises.",
                when=lambda w: w.readouts["sd"] > 0.105,
            ),
            Slip(
                "studies.update(draws=1001, n=200)",
                "That is more people than you need: the SD has more than halved.",
                when=lambda w: w.readouts["sd"] < 0.095,
            ),
        ],
        belongs=lambda w: not w.start.intervals,
    ),
    hints=[
        'Press Draw 1,000, then watch "SD of slopes" as you slide n.',
        "Doubling n divides the SD by only about 1.4. Double it again.",
    ],
    code="studies.update(draws=1001, n=120)",
    why="It takes about 120 people, four times as many. The SD of the slopes falls with the "
    "square root of n.",
)

se = Exercise(
    "se",
    "Find a standard error",
    question="""
        An invented study of 10 seedlings relates height to hours of light. The hours have an SD of
        2, and the sum of squared residuals is 72. What is the standard error of the slope?
    """,
    variable="slope_se",
    answer=Number(
        np.sqrt(72 / 8 / (9 * 2**2)),
        [
            Mistake(3, "That is s, the scatter of the seedlings. Go on to the slope's SE."),
            Mistake(9 / 6, "Either s² stands in place of s, or √(n − 1) is missing. Check both."),
            Mistake(np.sqrt(72 / 10) / 6, "s divides the squares by n − 2, and you have used n."),
            Mistake(
                np.sqrt(72 / 9) / 6,
                "s divides the squares by n − 2, not n − 1: the line uses up two estimates.",
            ),
            Mistake(3 / (2 * np.sqrt(10)), "The root beside the SD of x is of n − 1, not of n."),
            Mistake(1, "You have left out the SD of x. A wider spread of x steadies the slope."),
        ],
    ),
    hints=[
        "First find s: divide the sum of squared residuals by n − 2, and take the root.",
        "Then divide s by the SD of x, and by √(n − 1).",
    ],
    code="slope_se = np.sqrt(72 / (10 - 2)) / (2 * np.sqrt(10 - 1))",
    why="s = √(72 / 8) = 3, and 3 / (2 × √9) = 0.5.",
)

p_meaning = Exercise(
    "p_meaning",
    "Say what p means",
    question="Here $p$ is about 0.00008. Which statement is right?",
    variable="p_meaning",
    answer=pick_one(
        Right(
            "If the true line were level, 8 samples in 100,000 would have a $t$ this far from 0."
        ),
        Wrong(
            "Given this sample, the chance that the true line is level is 8 in 100,000.",
            "That turns the condition round. p is worked out by assuming a level line, so "
            "it cannot be the chance of one.",
        ),
        Wrong(
            "With so small a $p$, age must have a very large effect on blood pressure.",
            "p measures evidence, not size. A tiny slope gets a tiny p if the sample is "
            "large enough.",
        ),
        Wrong(
            "If we ran the study again, 8 samples in 100,000 would fail to be significant.",
            "How often a repeat succeeds is the power, which depends on the true slope. "
            "p is worked out as if there were none.",
        ),
    ),
    hints=[
        "What did we suppose when we drew the t curve?",
        "p is an area under that curve: a share of samples, in a world with no slope.",
    ],
    why="p is the chance of data like ours if the null hypothesis is true. It is not the chance "
    "that the null hypothesis is true.",
)

claim_t = (fit.slope - 0.6) / fit.se["age"]

claim = Exercise(
    "claim",
    "Test another slope",
    question="""
        Suppose that a colleague claims a true slope of 0.6. To test that, measure from 0.6 and not
        from 0. What is the two-sided p-value, to three decimals?
    """,
    variable="p_claim",
    answer=Number(
        t_test(claim_t, 28),
        [
            Mistake(claim_t, "That is t. Now find the area beyond it, in both tails."),
            Mistake(t_test(claim_t, 28) / 2, "That is one tail. A two-sided p counts both."),
            Mistake(
                2 - t_test(claim_t, 28),
                "A p-value is never above 1. You have doubled the area to the left of t, and "
                "the tail is to its right.",
            ),
            Mistake(
                2 * ndtr(-claim_t),
                "That comes from the normal curve. With s in place of σ, use the t distribution.",
            ),
            Mistake(
                t_test(0.6 / fit.se["age"], 28),
                "You have divided 0.6 by the SE. Divide the gap between our slope and 0.6.",
            ),
        ],
        within=0.0012,  # what t to two decimals may leave
    ),
    hints=[
        "t = (our slope − the claimed slope) / SE.",
        "Put that t into the line of code that gave p above.",
    ],
    code="p_claim = 2 * stats.t.sf(abs((fit.slope - 0.6) / se), df=28)",
    why="t = (0.9709 − 0.6) / 0.2102 = 1.76, and p = 0.089. We cannot rule out 0.6, which is not "
    "to say that it is right.",
)


def _limits(multiplier: float) -> list[float]:
    margin = multiplier * beetles.se["Humid"]
    return [beetles.slope - margin, beetles.slope + margin]


interval = Exercise(
    "interval",
    "An interval from nine points",
    question="""
        Flour beetles were kept at nine humidities. The slope of weight loss on humidity is −0.05322
        mg for each percentage point, with a standard error of 0.003256. Find the 95% confidence
        interval, as `[lower, upper]`.
    """,
    variable="interval",
    answer=Values(
        beetles.confint().loc["Humid"],
        [
            Mistake(_limits(1.96), "1.96 is for the normal curve. Nine points need a larger t*."),
            Mistake(_limits(2), "t* is about 2 only in larger samples. Find it for nine points."),
            Mistake(_limits(2.048), "That t* was for 30 people. Find the one for nine points."),
            Mistake(_limits(t_critical(0.95, 8)), "The degrees of freedom are n − 2, not n − 1."),
            Mistake(
                _limits(t_critical(0.9, 7)),
                "That leaves 5% in each tail, and so is a 90% interval. Ask `ppf` for 0.975.",
            ),
            Mistake(_limits(1), "That is one SE each way. Multiply the SE by t*."),
            Mistake(
                _limits(-t_critical(0.95, 7)), "Give the lower limit, the more negative, first."
            ),
        ],
    ),
    hints=[
        "Nine points leave 7 degrees of freedom. Find t* with `stats.t.ppf`.",
        "Go t* × 0.003256 each way from −0.05322.",
    ],
    code="""
        margin = stats.t.ppf(0.975, df=7) * 0.003256
        interval = [-0.05322 - margin, -0.05322 + margin]
    """,
    why="t* is 2.365, so the interval runs from −0.0609 to −0.0455. It leaves out 0: beetles lose "
    "less weight in damper air.",
)

power = Exercise(
    "power",
    "Plan a study",
    question="""
        In the `trials` explorer, set the true slope to 0.3, and draw at least 1,000 samples. Find
        an $n$ that gives about 80% power: between 78% and 83% of the intervals should leave out 0.
    """,
    variable="trials",
    answer=Build(
        "sampling",
        lambda w: 78 <= w.readouts["significant"] <= 83,
        [
            Slip("trials.slope = 0.3", TOO_FEW, when=lambda w: w.draws < 1000),
            Slip(
                "trials.update(draws=1001, slope=0.55)",
                "The true slope is not yet 0.3. Set it there, and then change only n.",
                when=lambda w: not np.isclose(w.slope, 0.3),
            ),
            Slip(
                "trials.update(draws=1001, slope=0.3, n=60)",
                'Too many of these studies miss the effect. Watch "% leave out 0", not the '
                "coverage.",
                when=lambda w: w.readouts["significant"] < 78,
            ),
            Slip(
                "trials.update(draws=1001, slope=0.3, n=200)",
                "That is more than 83% power, and people cost money. Try fewer.",
                when=lambda w: w.readouts["significant"] > 83,
            ),
        ],
        belongs=lambda w: w.start.intervals and w.start.slope == 0,
    ),
    hints=[
        'When the true slope is not 0, the power is the read-out "% leave out 0".',
        "30 people give about a third. Try a little over 100.",
    ],
    code="trials.update(draws=1001, slope=0.3, n=110)",
    why="About 110 people are needed. The true slope is then 2.8 standard errors from 0, which is "
    "the usual rule for 80% power.",
)

interval_meaning = Exercise(
    "interval_meaning",
    "Say what the interval means",
    question="""
        For the real 30 people, the 95% interval is 0.54 to 1.40. What can we be 95% confident of?
    """,
    variable="interval_meaning",
    answer=pick_one(
        Wrong(
            "For 95% of people, pressure goes up by 0.54 to 1.40 mm Hg with each birthday.",
            "The interval is about a difference between averages. It says nothing of single "
            "people, or of how one person changes.",
        ),
        Wrong(
            "Among these 30, those a year older average 0.54 to 1.40 mm Hg higher.",
            "We know the slope of these 30 exactly: it is 0.97. The doubt is about something else.",
        ),
        Right("In the population, those a year older average 0.54 to 1.40 mm Hg higher."),
        Wrong(
            "In the next study of 30 people, the slope will be from 0.54 to 1.40 mm Hg a year.",
            "The next study will have luck of its own, on top of ours. The interval aims at "
            "something that stays still.",
        ),
    ),
    hints=[
        "In the explorer, what were the intervals trying to cover?",
        "The dashed line was β. Whose slope is that?",
    ],
    why='The interval is for β, the population\'s slope. "95% confident" means that the method '
    "covers β in 95% of studies. We cannot tell whether ours is one of them.",
)

correlation = Exercise(
    "correlation",
    "Test a tiny correlation",
    question="""
        An invented survey of 10,002 adults finds $r = 0.04$ between coffee drunk and hours worked.
        What is $t$? Before you check, decide whether it is significant, and whether it is
        important.
    """,
    variable="t_coffee",
    answer=Number(
        np.sqrt(10_000 / (1 / 0.04**2 - 1)),
        [
            Mistake(0.04, "That is r itself. Turn it into t, which also depends on n."),
            Mistake(400 / np.sqrt(1 - 0.04**2), "Take the square root of n − 2."),
            Mistake(4 / np.sqrt(1 - 0.04), "Square r before you take it from 1."),
            Mistake(0.16 / np.sqrt(1 - 0.04**2), "The top of the fraction has r, not r²."),
        ],
    ),
    hints=[
        "Use the formula for t in terms of r and n.",
        "√(n − 2) is 100, and √(1 − r²) is very nearly 1.",
    ],
    code="t_coffee = 0.04 * np.sqrt(10_002 - 2) / np.sqrt(1 - 0.04**2)",
    why="t = 4.00, so p is 0.00006, even smaller than for blood pressure. Yet r² is 0.0016: coffee "
    "accounts for 0.16% of the variance. Significant does not mean strong.",
)

without = Exercise(
    "without",
    "Does the conclusion rest on one person?",
    question="""
        The outlier is in row 1. Fit the line again to `people.drop(1)`. What is the slope's $t$
        now?
    """,
    variable="t_without",
    answer=Number(
        rest.t["age"],
        [
            Mistake(fit.t["age"], "That is t for all 30. Fit again, to `people.drop(1)`."),
            Mistake(rest.t["(Intercept)"], "That is the intercept's t. Read the row `age`."),
            Mistake(
                rest.slope / fit.se["age"],
                "That is the new slope over the old standard error. The SE changes too.",
            ),
            Mistake(rest.slope, "That is the slope. Divide it by its standard error."),
        ],
    ),
    hints=[
        'Show `rk.lm("sbp ~ age", people.drop(1))`.',
        "Read the column `t value`, in the row `age`.",
    ],
    code='t_without = rk.lm("sbp ~ age", people.drop(1)).t["age"]',
    why="The slope hardly moves, but s falls from 17.3 to 9.6, and t rises from 4.62 to 8.17. "
    "The conclusion holds either way. Report both fits.",
)

assumptions = Exercise(
    "assumptions",
    "Which intervals would you distrust?",
    question="""
        In which of these invented studies is the usual 95% interval for the slope likely to
        mislead? Give all that apply, as in `"a, b"`.
    """,
    variable="doubtful",
    answer=pick_all(
        Wrong(
            "$x$ takes only the values 0, 5 and 10, so its histogram is far from normal.",
            "No assumption is about the shape of x. Experiments often use a few fixed values.",
        ),
        Right(
            "The rows are 200 days in order, and the residuals stay on one side for weeks.",
            "Look for a study where one error tells you about the next.",
        ),
        Wrong(
            "There are 200 rows, and the density of the residuals is somewhat skewed.",
            "A slope averages many errors, so it is close to normal even when they are not.",
        ),
        Right(
            "There are 2,000 rows, and the residuals fan out strongly at the largest $x$.",
            "A large sample does not mend every fault. Look for unequal spread.",
        ),
    ),
    hints=[
        "Match each study to an entry under Assumptions, if there is one.",
        "Which entries had poor coverage, even with 200 people?",
    ],
    why="Long runs of residuals show linked errors, and a fan shows unequal spread. Both make the "
    "standard error wrong, however many rows there are.",
)

LESSON = Lesson(
    "testing",
    [
        halve,
        se,
        p_meaning,
        claim,
        interval,
        power,
        interval_meaning,
        correlation,
        without,
        assumptions,
    ],
    asks="Could the slope be chance?",
    topics={
        "The model, and the sampling distribution of the slope": "The model",
        "Standard error, t, p and confidence interval": [
            "The standard error",
            "The test",
            "The confidence interval",
        ],
        "Coverage and power": "The confidence interval",
        "Testing a correlation": "The printed summary",
        "The intercept's test and standard error; Gauss–Markov": [
            "The printed summary",
            "Going further",
        ],
        "Reading R's, Minitab's and Excel's output": "The printed summary",
        "Assumptions; fixed regressors against the bivariate normal": "The assumptions",
        "The residuals' density; diagnostic plots": "Checking",
    },
    beliefs={
        "x and y must be normal.": (
            "Coverage survives skewed errors, and nothing is assumed about the shape of x."
        ),
        "A small p means a strong effect.": "An r of 0.04 is significant in a large survey.",
    },
    plan=[
        (12, "The model, the pile of slopes and the standard error.", [halve, se]),
        (10, "t and p.", [p_meaning, claim]),
        (12, "Intervals, coverage and power.", [interval, power, interval_meaning]),
        (5, "The printed summary, and testing r.", [correlation]),
        (11, "Break each assumption, after a show of hands.", [without, assumptions]),
    ],
    demonstrate=[
        "Draw samples one at a time until the class sees where the pile comes from, then 1,000.",
        "With a true slope of 0, draw until an interval misses. Ask how that study could know.",
        "Choose skewed errors, then linked errors, and raise n: only one of them does harm.",
    ],
)
