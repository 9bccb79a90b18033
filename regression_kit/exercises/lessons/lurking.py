"""Lurking variables: cause, partial correlation, Simpson's paradox, averages, extrapolation."""

from math import sqrt

import pandas as pd

import regression_kit as rk
from regression_kit.exercises import (
    Build,
    Choice,
    Exercise,
    Lesson,
    Mistake,
    Number,
    Slip,
    Values,
)

scores = rk.load("sat")
penguins = rk.load("penguins")


def r_of_means(groups: list[str]) -> float:
    means = penguins.pivot_table(["body_mass_g", "flipper_length_mm"], groups)
    return rk.correlation("body_mass_g ~ flipper_length_mm", means).r


cause = Exercise(
    "cause",
    "Find the evidence for a cause",
    Choice(
        "b",
        {
            "a": "A large sample rules out chance, and nothing else. Keen students would still "
            "both go to classes and study harder at home.",
            "c": "Churches and liquor had r = 0.945. The strength of a correlation does not say "
            "where it comes from.",
            "d": "That deals with two possible confounders. It leaves all the others, such as "
            "how keen a student is.",
        },
    ),
    hints=[
        "Who chooses to go to revision classes? How else might those students differ?",
        "In which finding did nothing about the students decide who went?",
    ],
    code='evidence = "b"',
    why="Apart from chance, the winners and losers of a lottery are alike in every way, measured "
    "or not. So a clear difference in their marks is due to the classes.",
)

partial = Exercise(
    "partial",
    "Take out a third variable",
    Number(
        rk.correlation("sat ~ expend", scores, given="frac").r,
        [
            Mistake(
                scores.sat.corr(scores.expend),
                "That is the ordinary correlation. Correlate two sets of residuals.",
            ),
            Mistake(
                rk.lm("sat ~ frac", scores).residuals.corr(scores.expend),
                "You took `frac` out of `sat` only. Take it out of `expend` too.",
            ),
            Mistake(
                rk.lm("expend ~ frac", scores).residuals.corr(scores.sat),
                "You took `frac` out of `expend` only. Take it out of `sat` too.",
            ),
            Mistake(
                rk.lm("frac ~ sat", scores).residuals.corr(
                    rk.lm("frac ~ expend", scores).residuals
                ),
                "Your formulas are the wrong way round. `frac` is the predictor in both.",
            ),
        ],
    ),
    hints=[
        "Fit two lines, each with `frac` as its predictor, and keep their residuals.",
        'One set is `rk.lm("sat ~ frac", scores).residuals`. Correlate it with the other.',
    ],
    code="""
        extra_score = rk.lm("sat ~ frac", scores).residuals
        extra_spending = rk.lm("expend ~ frac", scores).residuals
        partial = extra_score.corr(extra_spending)
    """,
    why="The sign changes, from −0.38 to +0.39. Among states where a like share take the test, "
    "those that spend more score higher. That is still not proof of a cause: wealth may lurk too.",
)

formula = Exercise(
    "formula",
    "Use the formula",
    Number(
        0.04 / sqrt(0.36 * 0.51),
        [
            Mistake(0.04, "That is the top line only. Divide by the square root."),
            Mistake(0.04 / (0.36 * 0.51), "Take the square root of the bottom line."),
            Mistake(0.04 / sqrt(0.2 * 0.3), "Square each correlation in the bottom line."),
            Mistake(0.56, "That is the correlation that age alone would produce. What remains?"),
            *(
                Mistake(
                    (first - 0.6 * other) / sqrt(0.64 * (1 - other**2)),
                    "The correlations have changed places. Age is z, so both of its correlations "
                    "go into the product.",
                )
                for first, other in ((0.8, 0.7), (0.7, 0.8))
            ),
        ],
    ),
    hints=[
        "x is shoe size, y is reading score, and z is age.",
        "The top line is 0.60 − 0.80 × 0.70. A square root is `** 0.5`.",
    ],
    code="given_age = (0.6 - 0.8 * 0.7) / ((1 - 0.8**2) * (1 - 0.7**2)) ** 0.5",
    why="0.04 / 0.428 = 0.093. Age alone would produce r = 0.56, nearly all of the 0.60. Among "
    "children of one age, big feet say almost nothing about reading.",
)

slopes = Exercise(
    "slopes",
    "Say what each slope means",
    Choice(
        "d",
        {
            "a": "Both slopes are correct. They answer different questions: one compares any two "
            "birds, and the other two birds of one species.",
            "b": "With the species unknown, a long bill hints at a Gentoo, and the pooled slope "
            "applies. What is its sign?",
            "c": "Each bird was measured once. These data compare birds, and do not show how one "
            "of them grows.",
        },
    ),
    hints=[
        "5 × 0.20 = 1, so three of the statements use the slope with species taken out.",
        "What is held fixed when species is taken out?",
    ],
    code='meaning = "d"',
    why="A slope always compares rows, and its meaning depends on what is held fixed. Here +0.20 "
    "compares birds of one species, and −0.085 birds of any species.",
)

pooled = Exercise(
    "pooled",
    "Pool the groups",
    Values(
        pd.Series({"men": 270 / 8, "women": 186 / 8}),
        [
            Mistake(
                [27.5, 29.5],
                "You averaged the two percentages, as if the age groups were equally large. Add "
                "up the counts instead.",
            ),
            Mistake([55, 59], "Percentages of different groups do not add up. Add the counts."),
            Mistake([186 / 8, 270 / 8], "Those are the wrong way round. Give the men first."),
            Mistake([270 / 800, 186 / 800], "Those are fractions. Multiply by 100."),
            Mistake(
                [27000 / 456, 18600 / 456],
                "Those are shares of the operations. Divide by the number of men, and of women.",
            ),
        ],
        within=0.3,
        percent=True,
    ),
    hints=[
        "How many men are there in all, and how many of them had surgery?",
        "For men it is 100 × (240 + 30) / (600 + 200).",
    ],
    code="percentages = [100 * (240 + 30) / 800, 100 * (84 + 102) / 800]",
    why="About 34% of the men and 23% of the women, though women lead at both ages. Most of the "
    "women are in the older group, where surgery is rare for everyone.",
)

fairness = Exercise(
    "fairness",
    "Draw the conclusion",
    Choice(
        "a",
        {
            "b": "Age *could* account for the gap, for part of it, or for none. Nobody has yet "
            "compared this hospital's patients at one age.",
            "c": "The invented table has a real gap too, with no disadvantage at either age.",
            "d": "It did in the invented table. But a lurking variable may also just shrink a "
            "gap, or leave it as it is.",
        },
    ),
    hints=[
        "Do you know this hospital's rates for men and women of the same age?",
        "Finding a lurking variable casts doubt on one explanation. Does it prove another?",
    ],
    code='conclusion = "a"',
    why="A lurking variable reopens the question, and does not answer it. The next step is to "
    "compare men and women of the same age, who are equally ill.",
)

averages = Exercise(
    "averages",
    "Correlate the averages",
    Number(
        r_of_means(["species", "sex"]),
        [
            Mistake(
                penguins.body_mass_g.corr(penguins.flipper_length_mm),
                "That is r for single birds. Take the groups' means first.",
            ),
            Mistake(r_of_means(["species"]), "That uses too few groups. Group by species and sex."),
            Mistake(r_of_means(["species", "sex"]) ** 2, "That is r². The question asks for r."),
        ],
    ),
    hints=[
        '`penguins.groupby(["species", "sex"])` makes the six groups.',
        "Follow it with `.mean(numeric_only=True)`, then correlate two columns of the result.",
    ],
    code="""
        six = penguins.groupby(["species", "sex"]).mean(numeric_only=True)
        r_of_means = six.flipper_length_mm.corr(six.body_mass_g)
    """,
    why="r rises from 0.87 to 0.96. No bird has become easier to predict: the differences between "
    "birds of one species and sex have only been averaged away.",
)

schools = Exercise(
    "schools",
    "Say what r² describes",
    Choice(
        "c",
        {
            "a": "The 40 points are schools. The differences between pupils of one school were "
            "averaged away before r² was computed.",
            "b": "r² is a share of variance, not a chance. And no single pupil is in these data.",
            "d": "That is a claim about cause. Schools that set much homework may differ in many "
            "other ways.",
        },
    ),
    hints=[
        "What does one point of this scatterplot stand for?",
        "r² is the share of the variance of y that the line accounts for. What is y here?",
    ],
    code='describes = "c"',
    why="A statistic describes the rows that it was computed from. For single pupils, r² could be "
    "far smaller.",
)

grades = Exercise(
    "grades",
    "Follow a line until it breaks",
    Number(
        2080,
        [
            Mistake(75, "That is how many years it takes. Which year is it then?"),
            Mistake(2095, "The grade was 2.95 in 2005, so count from then, not from 2020."),
            Mistake(2005 + 4 / 0.014, "The line starts from 2.95, not from 0."),
            Mistake(2005 + 75 / 0.94, "The slope is given, so r plays no part."),
        ],
        within=0.5,
    ),
    hints=[
        "How far has the mean grade to rise, and how far does it rise in a year?",
        "Solve 2.95 + 0.014 × years = 4, and add the years to 2005.",
    ],
    code="year = 2005 + (4 - 2.95) / 0.014",
    why="In 2080 every student would get the top grade in every course, and in 2081 better than "
    "that. The trend must bend long before, and 15 years of data cannot say when.",
)

impossible = Exercise(
    "impossible",
    "Predict the impossible",
    Build(
        "beyond",
        lambda w: w.fit.r < -0.9,
        [
            Slip(
                "swim.until = 1912",
                "The line sees fewer than 8 records. Let it see a few more.",
                when=lambda w: len(w.data) < 8,
            ),
            Slip(
                "swim.until = 1960",
                "This line still gives a positive time in 2004. In which years were the records "
                "falling fastest?",
                when=lambda w: w.fit.predict(2004).fit.iloc[0] >= 0,
            ),
            Slip(
                "swim.until = 1924",
                "The time is negative, but r is not yet below −0.9. Let the line see more.",
                when=lambda w: w.fit.r >= -0.9,
            ),
        ],
        belongs=lambda w: w.scene.panels[0].y.label.startswith("Record time"),
    ),
    hints=[
        "Keep **Predict at** on 2004, and drag the knob to the left.",
        "The eighth record was set in 1924. Go on from there one step at a time, and watch r.",
    ],
    code="swim.until = 1930",
    why="The early records fell by about a second a year, and a line fits them well. Carried on, "
    "it has swimmers finish before they start. The real record in 2004 was 53.52 seconds.",
)

LESSON = Lesson(
    "13_lurking_variables",
    [cause, partial, formula, slopes, pooled, fairness, averages, schools, grades, impossible],
    plan=[
        (10, "Churches and liquor. Collect guesses at the lurking variable, then exercise 1."),
        (10, "Partial correlation, by residuals and by formula. Exercises 2 and 3."),
        (13, "Simpson's paradox, in a cloud and in a table. Exercises 4 to 6."),
        (7, "Correlations of averages. Exercises 7 and 8."),
        (10, "Extrapolation. Take the prediction by a vote, then exercises 9 and 10."),
    ],
    demonstrate=[
        "Reveal city size, and take it out: the small panels go level, and r goes to 0.",
        "Take species out slowly: the three lines keep their slopes while the dashed one turns.",
        "Read out r and the error of the girl's line, take bets, then switch on What happened.",
    ],
)
