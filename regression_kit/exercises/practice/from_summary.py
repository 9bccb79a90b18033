"""Predictions, their errors, percentiles and Model II lines, from five summary numbers."""

import numpy as np
from scipy.special import ndtr, ndtri

from regression_kit.exercises.exercise import Exercise, Mistake
from regression_kit.exercises.nearness import rounded
from regression_kit.exercises.numbers import Number, Parts
from regression_kit.exercises.practice.settings import Setting
from regression_kit.stats.model2 import major_slope
from regression_kit.stats.moments import Moments

TABLE_SLACK = 1.0  # percentage points that a normal table in steps of 0.05 may cost


def _known(setting: Setting, value: float) -> str:
    return f"{setting.subject} whose {setting.x.name} is {value:g} {setting.x.unit}"


def _predicting(setting: Setting, value: float) -> str:
    x, y = setting.x, setting.y
    return (
        f"prediction = {y.mean:g} + {setting.r:g} * ({value:g} - {x.mean:g}) / {x.sd:g} * {y.sd:g}"
    )


def _predictions(setting: Setting, value: float) -> list[float]:
    """The prediction, and what it becomes with standard units to two decimals, as in the hints."""
    x, y, r = setting.x, setting.y, setting.r
    z = (value - x.mean) / x.sd
    units = (r * z, r * round(z, 2), round(r * round(z, 2), 2), round(r * z, 2))
    return [y.mean + each * y.sd for each in units]


def _in_table(z: float) -> float:
    return round(20 * z) / 20


def predict(random: "np.random.Generator") -> Exercise:
    setting = Setting.draw(random)
    x, y, r, value = setting.x, setting.y, setting.r, setting.x.unusual(random)
    z, right = (value - x.mean) / x.sd, setting.line.predict(value)
    mistakes = [
        Mistake(
            y.mean + z * y.sd / r,
            f"That solves the line that predicts {x.name} from {y.name}. Each direction has its "
            "own line: multiply the standard units by r, never divide.",
        ),
        Mistake(
            y.mean + np.sign(r) * z * y.sd,
            "That is on the SD line, as if the correlation were perfect. The prediction is only "
            "r times as many SDs from the mean.",
        ),
        Mistake(y.mean - r * z * y.sd, "That is on the wrong side of the mean. Check the signs."),
        Mistake(r * z * y.sd, f"That is the distance from the mean {y.name}. Add the mean."),
        Mistake(y.mean + r * r * np.sign(r) * z * y.sd, "You have used r². Use r."),
        Mistake(
            y.mean + r * (value - x.mean) * x.sd / y.sd,
            f"The SDs are upside down. The SD of what you predict, {y.name}, goes on top.",
        ),
    ]
    return Exercise(
        "predict",
        "Predict from five numbers",
        question=f"{setting.table}Predict the {y.name} of one {_known(setting, value)}.",
        answer=Number(right, mistakes, within=0.025 * y.sd, also=_predictions(setting, value)),
        hints=[
            f"Put the {x.name} into standard units: how many SDs is it from its mean?",
            f"It is {z:.2f}. Multiply by r to get the predicted {y.name} in standard units.",
            f"That makes {r * z:.2f} SDs. Turn it into {y.unit} with the SD and mean of {y.name}.",
        ],
        code=_predicting(setting, value),
        why=f"The {x.name} is {z:.2f} in standard units. Times r, that is {r * z:.2f}, which for "
        f"{y.name} is {right:.5g} {y.unit}.",
    )


def rms(random: "np.random.Generator") -> Exercise:
    setting = Setting.draw(random)
    x, y, r, value = setting.x, setting.y, setting.r, setting.x.unusual(random)
    share, errors = [(68, 1), (95, 2)][random.integers(2)]
    error, middle = setting.line.rms_error, setting.line.predict(value)
    error_mistakes = [
        Mistake(setting.line.reverse().rms_error, f"Use the SD of what is predicted: {y.name}."),
        Mistake(y.sd * (1 - r * r), "Take the square root of 1 − r²."),
        Mistake(y.sd * np.sqrt(1 - abs(r)), "Square r before you take it from 1."),
        Mistake(y.sd, "That is the error of always guessing the mean. The line does better."),
    ]

    root = (1 - r * r) ** 0.5
    rough_errors = [error, rounded(error), y.sd * rounded(root), y.sd * round(root, 2)]
    middles = [*_predictions(setting, value), rounded(middle)]
    multipliers = [1] if share == 68 else [2, 1.96]
    margins = [each * times for each in rough_errors for times in multipliers]

    def end(side: int) -> Number:
        mistakes = [
            Mistake(y.mean + side * errors * error, "Centre on the prediction, not on the mean."),
            Mistake(middle + side * errors * y.sd, "Within a slice, the SD is the RMS error."),
            Mistake(middle + side * (3 - errors) * error, "68% is one RMS error, and 95% is two."),
        ]
        also = [each + side * margin for each in middles for margin in margins]
        limit = middle + side * errors * error
        return Number(limit, mistakes, within=0.03 * errors * error, also=also)

    question = (
        f"{setting.table}Find the RMS error of predicting {y.name} from {x.name}. Then take each "
        f"{_known(setting, value)}: between which values of {y.name} do the middle {share}% lie?"
    )
    return Exercise(
        "rms",
        "RMS error, and a slice",
        question=question,
        answer=Parts(
            {
                "rms_error": Number(error, error_mistakes, also=rough_errors),
                "low": end(-1),
                "high": end(1),
            }
        ),
        hints=[
            "The RMS error is √(1 − r²) times the SD of the variable that is predicted.",
            "The slice's mean is the regression prediction, and its SD is the RMS error.",
            f"The prediction is {middle:.5g}. Go {errors} × the RMS error each way.",
        ],
        code=f"""
            rms_error = {y.sd:g} * (1 - {abs(r):g}**2) ** 0.5
            {_predicting(setting, value)}
            low, high = prediction - {errors} * rms_error, prediction + {errors} * rms_error
        """,
        why=f"The slice has mean {middle:.5g} and SD {error:.4g} {y.unit}. About {share}% of it "
        f"lies from {middle - errors * error:.5g} to {middle + errors * error:.5g}.",
    )


def percentile(random: "np.random.Generator") -> Exercise:
    setting = Setting.draw(random)
    make = _from_percentile if random.random() < 0.5 else _within_slice
    question, (z, rough_z), mistakes, hints, code = make(setting, random)
    right = 100 * ndtr(z)
    read = [100 * ndtr(each) for each in (z, round(z, 2), _in_table(z), _in_table(rough_z))]
    mistakes += [
        Mistake(100 - right, "That is the share above. A percentile is the share below."),
        Mistake(
            abs(2 * right - 100),
            "That is the area between −z and +z, as some tables give it. Halve it, and add it to "
            "50 if z is positive, or take it from 50 if z is negative.",
        ),
        Mistake(right / 100, "Give a percentile, from 0 to 100, and not a fraction."),
    ]
    return Exercise(
        "percentile",
        "Percentiles",
        question=setting.table + question,
        answer=Number(
            right, mistakes, within=TABLE_SLACK, also=[*read, *map(round, read)], percent=True
        ),
        hints=[*hints, f"z is {z:.2f}. What percentage of the normal curve lies below it?"],
        code=f"from scipy.stats import norm\n\n{code}\npercentile = 100 * norm.cdf(z)",
        why=f"In standard units that is {z:.2f}, and {right:.1f}% of the normal curve lies below.",
    )


# The question, z as it is and after rounding on the way, the mistakes, the hints and the code.
Variant = tuple[str, tuple[float, float], list[Mistake], list[str], str]


def _from_percentile(setting: Setting, random: "np.random.Generator") -> Variant:
    given, r = int(random.choice([5, 10, 15, 20, 25, 75, 80, 85, 90, 95])), setting.r
    question = (
        f"One {setting.subject} is at the {given}th percentile for {setting.x.name}. "
        f"Which percentile do you predict for {setting.y.name}?"
    )
    mistakes = [
        Mistake(
            given if r > 0 else 100 - given,
            "That needs a perfect correlation. The prediction is nearer to the 50th percentile.",
        ),
        Mistake(abs(r) * given, "r multiplies standard units, not percentiles. Find z first."),
    ]
    hints = ["Turn the percentile into standard units. The means and SDs are not needed."]
    hints.append(f"It is {ndtri(given / 100):.2f}. Multiply that by r.")
    z = r * ndtri(given / 100), r * _in_table(ndtri(given / 100))
    return question, z, mistakes, hints, f"z = {r:g} * norm.ppf({given / 100})"


def _within_slice(setting: Setting, random: "np.random.Generator") -> Variant:
    y, value = setting.y, setting.x.unusual(random)
    middle, error = setting.line.predict(value), setting.line.rms_error
    actual = y.rounded(middle + error * random.choice([-1, 1]) * random.uniform(0.5, 1.7))
    question = (
        f"Take each {_known(setting, value)}. Among these, at which percentile is one whose "
        f"{y.name} is {actual:g} {y.unit}?"
    )
    mistakes = [
        Mistake(
            100 * ndtr((actual - y.mean) / y.sd),
            "That is its percentile in the whole study. The slice has its own mean and SD.",
        ),
        Mistake(
            100 * ndtr((actual - middle) / y.sd),
            "The mean is right, but a slice spreads less than the whole: use the RMS error.",
        ),
        Mistake(
            100 * ndtr((actual - y.mean) / error),
            "The SD is right, but the slice's mean is the regression prediction.",
        ),
    ]
    hints = ["The slice's mean is the regression prediction, and its SD is the RMS error."]
    hints.append(f"They are {middle:.5g} and {error:.4g}. Put {actual:g} into standard units.")
    code = (
        f"{_predicting(setting, value)}\n"
        f"rms_error = {y.sd:g} * (1 - {abs(setting.r):g}**2) ** 0.5\n"
        f"z = ({actual:g} - prediction) / rms_error"
    )
    z = (actual - middle) / error, (actual - rounded(middle)) / rounded(error)
    return question, z, mistakes, hints, code


def model2(random: "np.random.Generator") -> Exercise:
    mean_x, mean_y = random.integers(40, 70, 2).tolist()
    sd_x, sd_y = random.choice(range(5, 13), 2, replace=False).tolist()
    r = int(random.integers(10, 19)) / 20
    sxy, d, standardized = r * sd_x * sd_y, sd_y**2 - sd_x**2, sd_y / sd_x
    major = float(major_slope(Moments(2, mean_x, mean_y, sd_x**2, sxy, sd_y**2)))
    either = [
        Mistake(r * standardized, "That is the least-squares slope, which takes x to be exact."),
        Mistake(standardized / r, "That is the line of x on y, which takes y to be exact."),
    ]
    ratios = [
        Mistake(1 / standardized, "The SDs are upside down. That of y goes on top."),
        Mistake(standardized**2, "That is the ratio of the variances. Use the SDs."),
    ]
    majors = [
        Mistake(standardized, "That is the standardized axis. The major axis has its own formula."),
        Mistake(1 / major, "d is the variance of y minus that of x, in that order."),
        Mistake(-1 / major, "That is the cloud's short axis. Add the square root."),
    ]
    intercepts = [
        Mistake(mean_y + major * mean_x, "Take slope × mean of x away; do not add it."),
        Mistake(mean_y - standardized * mean_x, "Use the slope of the major axis."),
    ]
    rough = [(d + rounded(np.hypot(d, 2 * each))) / (2 * each) for each in (sxy, rounded(sxy))]
    also = [mean_y - each * mean_x for each in (*rough, *map(rounded, (major, *rough)))]
    return Exercise(
        "model2",
        "Lines for two measurements with error",
        question="In an invented study, two instruments measure the same samples in the same "
        f"units, both with error. Their readings have r = {r:g}.\n\n| | mean | SD |\n"
        f"|:--|--:|--:|\n| x | {mean_x} | {sd_x} |\n| y | {mean_y} | {sd_y} |\n\nFind the slope "
        "of the standardized major axis. Then find the slope and the intercept of the major axis.",
        answer=Parts(
            {
                "standardized": Number(standardized, either + ratios),
                "major": Number(major, either + majors, also=rough),
                "intercept": Number(mean_y - major * mean_x, intercepts, within=0.05, also=also),
            }
        ),
        hints=[
            "The standardized axis rises by one SD of y for each SD of x.",
            "The major axis has the slope (d + √(d² + 4c²)) / 2c, where c is the covariance, and d "
            "is the variance of y minus that of x.",
            f"Here c = {sxy:g} and d = {d}. The line passes through the point of means.",
        ],
        code=f"""
            standardized = {sd_y} / {sd_x}
            c, d = {r:g} * {sd_x} * {sd_y}, {sd_y}**2 - {sd_x}**2
            major = (d + (d**2 + 4 * c**2) ** 0.5) / (2 * c)
            intercept = {mean_y} - major * {mean_x}
        """,
        why=f"The slopes are {standardized:.3f} and {major:.3f}, and the intercept is "
        f"{mean_y - major * mean_x:.4g}. Both slopes lie between that of y on x, "
        f"{r * standardized:.3f}, and that of x on y, {standardized / r:.3f}.",
    )
