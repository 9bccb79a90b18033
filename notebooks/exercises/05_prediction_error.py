"""Prediction error: the RMS error, the normal curve, and ranges and percentiles in a slice."""

from math import sqrt
from statistics import NormalDist

import numpy as np
import pandas as pd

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
    pick_one,
)

heights = rk.load("heights")
fit = rk.lm("daughter ~ mother", heights)
# The band that just holds 90%, in RMS errors.
needed = np.quantile(fit.residuals.abs(), 0.9, method="inverted_cdf") / fit.rms_error
men = rk.from_summary(mean_x=80, sd_x=12, mean_y=176, sd_y=7, r=0.6)
exams = rk.from_summary(mean_x=60, sd_x=10, mean_y=70, sd_y=8, r=0.6)
club = rk.from_summary(mean_x=0, sd_x=1, mean_y=0, sd_y=1, r=-0.6)
SIDES = np.array([-1, 1])
TABLE = 1.0  # percentiles: what reading the normal table to the nearest 0.05 may cost


def below(z: float) -> float:
    """The percentage of the normal curve to the left of z."""
    return 100 * NormalDist().cdf(z)


rms = Exercise(
    "rms",
    "Find an RMS error",
    question="A line leaves five residuals: 2, −1, −4, 0 and 3. What is its RMS error?",
    variable="five_rms",
    answer=Number(
        sqrt(30 / 5),
        [
            Mistake(0, "The signs have cancelled. Square each residual before you take the mean."),
            Mistake(10 / 5, "That is the mean size of the residuals. The RMS error squares them."),
            Mistake(30 / 5, "That is the mean square. One step is left."),
            Mistake(sqrt(30 / 4), "That divides by n − 1, as an SD does. A mean divides by n."),
            Mistake(sqrt(30 / 3), "That divides by n − 2. The RMS error takes a plain mean."),
            Mistake(sqrt(30), "That is the root of the sum. Take the mean of the squares first."),
            Mistake(sqrt(30) / 5, "Take the mean first, and the root last."),
        ],
    ),
    hints=[
        "Read the name backwards: square, mean, root.",
        "Start with `e = np.array([2, -1, -4, 0, 3])`, and copy the cell above.",
    ],
    code="""
        e = np.array([2, -1, -4, 0, 3])
        five_rms = np.sqrt((e**2).mean())
    """,
    why="The squares add up to 30, their mean is 6, and its root is 2.45.",
)

sigma = Exercise(
    "sigma",
    "Go from one to the other",
    question="""
        A line fitted to 10 points has an RMS error of 4. What is its residual standard error?
    """,
    variable="s",
    answer=Number(
        4 * sqrt(10 / 8),
        [
            Mistake(4, "The two are not the same. They divide the RSS by different numbers."),
            Mistake(4 * sqrt(10 / 9), "That divides by n − 1. A line has two fitted numbers."),
            Mistake(4 * sqrt(8 / 10), "Dividing by n − 2 makes s larger than the RMS error."),
            Mistake(4 * 10 / 8, "The divisors stand under the root. Work with the squares."),
            Mistake(160 / 8, "That is s². Take its root."),
        ],
    ),
    hints=[
        "Both come from the RSS. Find that first.",
        "RSS = n × (RMS error)². Divide it by n − 2, and take the root.",
    ],
    code="""
        rss = 10 * 4**2
        s = np.sqrt(rss / (10 - 2))
    """,
    why="The RSS is 160, and √(160 / 8) = 4.47. With only 10 points, s is 12% larger.",
)

shortcut = Exercise(
    "shortcut",
    "Find the error from five numbers",
    question="""
        In an invented group of men, height has mean 176 cm and SD 7. Weight has mean 80 kg and SD
        12, and $r = 0.6$. You predict each man's height from his weight. What is the RMS error?
    """,
    variable="height_error",
    answer=Number(
        men.rms_error,
        [
            Mistake(
                men.reverse().rms_error,
                "That is in kilograms. Use the SD of the variable that you are predicting.",
            ),
            Mistake(7 * (1 - 0.36), "1 − r² is the share of the squared error. Take its root."),
            Mistake(7 * sqrt(1 - 0.6), "Square r before you take it from 1."),
            Mistake(7 * 0.6, "r × SD is the spread of the predictions, not of their misses."),
            Mistake(7 * 0.4, "The miss does not shrink in proportion to r. Use the formula."),
            Mistake(7, "That is the typical miss if you ignore weight. The line does better."),
        ],
    ),
    hints=[
        "In what units will your misses be: centimetres or kilograms?",
        "Multiply that variable's SD by √(1 − r²). The means play no part.",
    ],
    code="height_error = 7 * np.sqrt(1 - 0.6**2)",
    why="7 × √(1 − 0.36) = 7 × 0.8 = 5.6 cm. Predicting weight from height has its own RMS "
    "error, 9.6 kg.",
)

r_squared = Exercise(
    "r_squared",
    "Say what r² means for a miss",
    question="""
        A line that predicts rent from floor area has $r^2 = 0.64$. Compared with predicting the
        mean rent for every flat, what does the line do?
    """,
    variable="rent",
    answer=pick_one(
        Wrong(
            "It cuts the RMS error by 64%, to 36% of what it was.",
            "r² is a share of the squared error. The RMS error is a root, and falls by less.",
        ),
        Wrong(
            "It gets the rent right for 64% of flats, and wrong for 36%.",
            "r² does not count right answers. The line may miss every single rent.",
        ),
        Right("It cuts the squared error by 64%, and the RMS error by 40%."),
        Wrong(
            "It cuts the squared error by 80%, and the RMS error by 64%.",
            "0.8 is r. The share of the squared error that the line removes is r².",
        ),
    ),
    hints=[
        "What share of the squared error is left?",
        "The share of the RMS error that is left is the root of that.",
    ],
    why="36% of the squared error is left, and √0.36 = 0.6. So the typical miss is still 60% of "
    "what it was.",
)

table = Exercise(
    "table",
    "Read a percentile off the curve",
    question="""
        Scores on an invented test follow the normal curve, with mean 500 and SD 80. At what
        percentile is a score of 412? Give a number from 0 to 100, from the table or from `norm`.
    """,
    variable="percentile",
    answer=Number(
        below(-1.1),
        [
            Mistake(below(1.1), "That is the share above 412. A percentile counts those below."),
            Mistake(
                below(1.1) - below(-1.1),
                "That is the table's own entry, the area between −z and z. You need the left tail.",
            ),
            Mistake(2 * below(-1.1), "That is both tails together. You need only the left one."),
            Mistake(50 - below(-1.1), "That is the area from 412 up to the mean. What lies below?"),
            Mistake(-1.1, "That is the score in standard units. Now find the area to its left."),
        ],
        within=0.5,
        percent=True,
    ),
    hints=[
        "Put 412 into standard units, and sketch the area to its left.",
        "Take half the table's entry away from 50, or use `100 * norm.cdf(z)`.",
    ],
    code="percentile = 100 * norm.cdf((412 - 500) / 80)",
    why="z = −1.1. The table has 72.9% between −1.1 and 1.1, so 50 − 72.9 / 2, or about 13.6%, "
    "lies below.",
)

band = Exercise(
    "band",
    "Catch nine daughters in ten",
    question="""
        Make the **narrowest** band that holds at least 90% of all the daughters. Use the normal
        table to decide where to start.
    """,
    variable="band",
    answer=Build(
        "slices",
        lambda w: needed <= w.multiple < needed + 0.05,
        [
            Slip(
                "band.multiple = 1.3",
                "This band holds less than 90%. It leaves points out on both sides, so look for "
                "90% between −z and z in the table.",
                when=lambda w: w.multiple < needed,
            ),
            Slip(
                "band.multiple = 2",
                "This band holds 90%, but so does a narrower one.",
                when=lambda w: w.multiple >= needed + 0.05,
            ),
        ],
        belongs=lambda w: w.data.equals(heights) and w.start.band,
    ),
    hints=[
        "Find the entry nearest to 90 in the normal table. What is its z?",
        'Set Band to that z. Try a step each way, and watch "% of all in band".',
    ],
    code="band.multiple = 1.65",
    why="1.65 RMS errors hold 90.9% of the daughters. The normal table has 90.1% for z = 1.65.",
)

final_range = Exercise(
    "range",
    "Give a range for one student",
    question="""
        In an invented class, midterm scores have mean 60 and SD 10. Final scores have mean 70 and
        SD 8, and $r = 0.6$. The cloud is oval.

        Give the range that holds about 95% of the final scores of students with 75 in the midterm,
        as `[low, high]`.
    """,
    variable="final_range",
    answer=Values(
        pd.Series(exams.predict(75) + 2 * exams.rms_error * SIDES, ["low", "high"]),
        [
            Mistake(
                exams.predict(75) + 2 * 8 * SIDES,
                "That uses the SD of all the finals. Within a slice the SD is the RMS error.",
            ),
            Mistake(
                exams.predict(75) + exams.rms_error * SIDES,
                "One RMS error each way holds only about 68%.",
            ),
            Mistake(
                70 + 2 * exams.rms_error * SIDES,
                "The width is right, but this slice is centred on its prediction, not on 70.",
            ),
            Mistake(
                82 + 2 * exams.rms_error * SIDES,
                "The width is right, but the centre is on the SD line. Multiply by r.",
            ),
            Mistake(70 + 2 * 8 * SIDES, "That range is for the whole class. Use the midterm."),
            Mistake(exams.predict(75) - 2 * exams.rms_error * SIDES, "Put the low end first."),
        ],
        within=0.65,  # 1.96 will do for 2, and so will whole points
    ),
    hints=[
        "You need the slice's mean, which is the prediction, and its SD, which is the RMS error.",
        "75 is 1.5 SDs up. Predict the final, and go two RMS errors each way.",
    ],
    code="""
        centre = 70 + 0.6 * 1.5 * 8
        error = 8 * np.sqrt(1 - 0.6**2)
        final_range = [centre - 2 * error, centre + 2 * error]
    """,
    why="The prediction is 77.2 and the RMS error 6.4, so the range is 64.4 to 90.0. Even with "
    "r = 0.6, one student's final is far from certain.",
)

unequal = Exercise(
    "unequal",
    "Judge one give-or-take for all",
    question="""
        The RMS error of this line is 114 francs. Someone adds "give or take 114" to every
        prediction. What is wrong with that?
    """,
    variable="fault",
    answer=pick_one(
        Wrong(
            "It is too narrow for poor households, and too wide for rich ones.",
            "It is the other way round. Where do the points hug the line, and where do they "
            "fan out?",
        ),
        Right("It is too wide for poor households, and too narrow for rich ones."),
        Wrong(
            "It is too narrow for all, since the incomes are not bell-shaped.",
            "The histogram of x does not matter, only the slices do. And at low incomes the "
            "band holds nearly every point.",
        ),
        Wrong(
            "Nothing is wrong, since the RMS error is the SD of every slice.",
            "That holds only when the slices have equal SDs. Here the RMS error is an "
            "average over very different slices.",
        ),
    ),
    hints=[
        "A band of the right width would hold about 68% of each slice.",
        'Read "% of slice in band" at an income of 400, and at 1,400.',
    ],
    why="The band holds 98% of the slice at 400 francs, and 59% of that at 1,400. Richer "
    "households have more choice in what they spend, and one number cannot serve both.",
)

in_slice = Exercise(
    "in_slice",
    "Rank a student among her equals",
    question="""
        Go back to the invented class: midterm mean 60 and SD 10, final mean 70 and SD 8, $r = 0.6$,
        an oval cloud.

        A student scored 50 in the midterm and 70 in the final. At what percentile is her final,
        among the students who scored 50 in the midterm?
    """,
    variable="among_equals",
    answer=Number(
        exams.percentile_in_slice(x=50, y=70),
        [
            Mistake(50, "That is her place in the whole class. Her slice has a lower mean."),
            Mistake(
                below(4.8 / 8),
                "That uses the SD of all the finals. Within a slice the SD is the RMS error.",
            ),
            Mistake(below(8 / 6.4), "That centres the slice on the SD line. Multiply by r."),
            Mistake(
                below(-0.75), "She scored above her slice's mean, so she beats more than half."
            ),
            Mistake(
                below(0.75) - below(-0.75),
                "That is the area between −z and z. A percentile is all the area to the left.",
            ),
            Mistake(below(0.75) / 100, "That is a fraction. A percentile runs from 0 to 100."),
            Mistake(0.75, "That is her z within the slice. Turn it into a percentile."),
        ],
        within=TABLE / 2,
        percent=True,
    ),
    hints=[
        "Find the mean and the SD of the finals in the slice at a midterm of 50.",
        "Her z is (70 − prediction) / RMS error. Then find the area to its left.",
    ],
    code="""
        centre = 70 + 0.6 * (50 - 60) / 10 * 8
        error = 8 * np.sqrt(1 - 0.6**2)
        among_equals = 100 * norm.cdf((70 - centre) / error)
    """,
    why="Her slice has mean 65.2 and SD 6.4, so z = 0.75: the 77th percentile. A score that is "
    "average for the class is a good one after a weak midterm.",
)

percentile = Exercise(
    "percentile",
    "Predict a percentile",
    question="""
        Among the runners of an invented club, weekly distance and race time form an oval cloud with
        $r = -0.6$. One runner is at the 20th percentile of distance. Predict the percentile of his
        race time.
    """,
    variable="time_percentile",
    answer=Number(
        club.predict_percentile(20),
        [
            Mistake(
                100 - club.predict_percentile(20),
                "r is negative: a runner who trains little is predicted to take longer than most.",
            ),
            Mistake(80, "That is just as extreme as his distance, as if r were −1."),
            Mistake(20, "That is his percentile of distance. Bring in r, with its sign."),
            Mistake(
                50 + 0.6 * 30,
                "That shrinks the percentile itself. It comes near, but r multiplies standard "
                "units, and percentiles are not evenly spaced in those.",
            ),
            Mistake(0.6 * 20, "r multiplies standard units, not percentiles. Find his z first."),
            Mistake(
                2 * club.predict_percentile(20) - 100,
                "That is the area between −z and z. A percentile is all the area to the left.",
            ),
        ],
        within=TABLE,
        percent=True,
    ),
    hints=[
        "The 20th percentile is below the mean, so its z is negative.",
        "Find it with `norm.ppf(0.20)`, multiply by r, and go back with `norm.cdf`.",
    ],
    code="time_percentile = 100 * norm.cdf(-0.6 * norm.ppf(0.20))",
    why="z = −0.84 predicts −0.6 × −0.84 = 0.50, which is the 69th percentile: slower than most, "
    "but less extreme than his training.",
)

LESSON = Lesson(
    "prediction",
    [rms, sigma, shortcut, r_squared, table, band, final_range, unequal, in_slice, percentile],
    asks="How far off will a prediction be?",
    topics={
        "RMS error and the residual standard error": [
            "The RMS error",
            "The residual standard error",
        ],
        "The normal curve, its table, and percentiles": ["The normal curve", "Percentiles"],
        "68 and 95; the bivariate normal distribution": [
            "A band about the line",
            "The bivariate normal distribution",
        ],
        "Equal and unequal spread": "The spread of slices",
        "Percentiles in a slice, and predicting a percentile": [
            "A percentile within a slice",
            "From percentile to percentile",
        ],
    },
    plan=[
        (8, "The RMS error and the residual standard error.", [rms, sigma]),
        (9, "How much the line helps, and the formula from r.", [shortcut, r_squared]),
        (7, "The normal curve, its table and percentiles.", [table]),
        (10, "68 and 95 about the line, and the bivariate normal.", [band, final_range]),
        (7, "Equal SD against equal range, and Engel's fan.", [unequal]),
        (9, "Percentiles in a slice, and from one variable to the other.", [in_slice, percentile]),
    ],
    demonstrate=[
        "Take a vote on how much r = 0.5 helps, then lay the error band over the level one.",
        "Drag the strip under the normal curve: one curve, slid along the line, suits each slice.",
        "Widen the band to 1, 2 and 3 RMS errors, and have the class call out the table's entry.",
        "On Engel's data, drag from poor to rich and watch the share in the band fall.",
    ],
)
