"""Completing the tables that a regression program prints."""

from dataclasses import replace
from math import floor, log10

import numpy as np

from regression_kit.exercises.exercise import Exercise, Mistake
from regression_kit.exercises.nearness import rounded
from regression_kit.exercises.numbers import Number, Parts
from regression_kit.exercises.practice.settings import Setting
from regression_kit.stats.distributions import t_critical, t_test

WRONG_COLUMN = "That takes t* from another column of the table. Use the one for n − 2."


def _study(setting: Setting, n: int) -> str:
    return (
        f"In an invented study of {n} {setting.subject}s, a line is fitted to predict "
        f"{setting.y.name} ({setting.y.unit}) from {setting.x.name} ({setting.x.unit})."
    )


def _degrees_of_freedom(n: int) -> Number:
    mistakes = [
        Mistake(n - 1, "A line uses up two degrees of freedom: its slope and its intercept."),
        Mistake(n, "That is n. Take away one for each coefficient of the line."),
    ]
    return Number(n - 2, mistakes, within=0)


def _margins(star: float, se: float) -> list[float]:
    """t* × SE, and what it becomes when t* or the product is rounded on the way."""
    printed, rough = round(star, 3) * se, rounded(star) * se
    return list(dict.fromkeys([star * se, printed, rough, rounded(printed), rounded(rough)]))


def _limit(slope: float, se: float, side: int, level: float, df: int) -> Number:
    margins = _margins(t_critical(level, df), se)
    mistakes = [
        Mistake(slope + side * se, "That is one standard error away. Multiply it by t*."),
        Mistake(slope + side * abs(slope), "Use t* from the table, not the data's own t."),
        Mistake(slope - side * margins[0], "The lower limit is the smaller number."),
        Mistake(
            slope + side * t_critical(level, np.inf) * se,
            "That uses the normal curve. With so few rows, t* is larger.",
        ),
    ]
    limit, *also = (slope + side * margin for margin in margins)
    # A limit near 0 is often written to the last place of the slope, or of its error.
    also += [round(limit, 2 - floor(log10(abs(v)))) for v in (slope, se) if abs(limit) < abs(v)]
    return Number(limit, mistakes, within=0.003 * se, also=also)


def _with_wrong_column(
    ends: dict[int, Number], slope: float, margins: list[float]
) -> dict[int, Number]:
    """Foresee the slip at each limit that shows it at three digits, since one is enough.

    If neither does, both get it, and so the problem is not set.
    """
    tried, showing = {}, {}
    for side, end in ends.items():
        slips = [Mistake(slope + side * margin, WRONG_COLUMN) for margin in margins]
        tried[side] = replace(end, mistakes=[*end.mistakes, *slips])
        if all(map(tried[side].tells_apart, slips)):
            showing[side] = tried[side]
    return ends | (showing or tried)


def slope_test(random: "np.random.Generator") -> Exercise:
    setting, n = Setting.draw(random), int(random.integers(7, 25))
    line, level = setting.line, float(random.choice([0.9, 0.95, 0.95, 0.99]))
    slope, se = rounded(line.slope, 3), rounded(line.rms_error / line.sd_x / (n - 2) ** 0.5, 3)
    t, critical = slope / se, t_critical(level, n - 2)
    t_mistakes = [
        Mistake(se / slope, "That is upside down: t counts the standard errors in the slope."),
        Mistake(t * n**0.5, "The standard error already allows for n. Do not divide it by √n."),
    ]
    stars = {df: t_critical(level, df) for df in range(n - 3, n + 1)}
    ends = {side: _limit(slope, se, side, level, n - 2) for side in (-1, 1)}
    for df in (n - 3, n - 1, n):
        ends = _with_wrong_column(ends, slope, _margins(stars[df], se))
    question = (
        f"{_study(setting, n)} The slope is {slope:g}, with standard error {se:g}. Find t for the "
        f"test that the true slope is 0, its degrees of freedom, and a {level:.0%} confidence "
        f"interval for the slope.\n\n| df | {' | '.join(map(str, stars))} |\n|:--|{'--:|' * 4}\n"
        f"| t* for {level:.0%} | {' | '.join(f'{star:.3f}' for star in stars.values())} |"
    )
    verdict = "leaves out 0, so reject" if abs(t) > critical else "holds 0, so do not reject"
    parts = {"t": Number(t, t_mistakes), "df": _degrees_of_freedom(n)}
    return Exercise(
        "slope_test",
        "Test a slope",
        question=question,
        answer=Parts(parts | {"lower": ends[-1], "upper": ends[1]}),
        hints=[
            "t is the slope over its standard error, on n − 2 degrees of freedom.",
            f"The interval is the slope ± t* × its standard error. Here t* is {critical:.3f}.",
        ],
        code=f"""
            t = {slope:g} / {se:g}
            df = {n} - 2
            lower, upper = {slope:g} - {critical:.3f} * {se:g}, {slope:g} + {critical:.3f} * {se:g}
        """,
        why=f"t = {t:.3g} on {n - 2} degrees of freedom, for which p = {t_test(t, n - 2):.2g}. The "
        f"interval, {slope - critical * se:.3g} to {slope + critical * se:.3g}, {verdict} a true "
        f"slope of 0 at the {1 - level:.0%} level.",
    )


def anova(random: "np.random.Generator") -> Exercise:
    setting, n = Setting.draw(random), int(random.integers(8, 31))
    tss = rounded((n - 1) * setting.y.sd**2, 4)
    mss = rounded(tss * setting.r**2, 3)
    rss = round(tss - mss, 6)
    sums = {"mss": mss, "rss": rss, "tss": tss}
    hidden = list(sums)[random.integers(3)]
    cell = {name: f"`{name}`" if name == hidden else f"{v:.12g}" for name, v in sums.items()}
    first, second = (sums[name] for name in ("tss", "mss", "rss") if name != hidden)
    sign, slip = ("+", abs(first - second)) if hidden == "tss" else ("-", first + second)
    mean_square, f = rss / (n - 2), mss / (rss / (n - 2))
    rule = "The model and residual sums of squares add up to the total."
    parts = {
        "df": _degrees_of_freedom(n),
        hidden: Number(sums[hidden], [Mistake(slip, rule)]),
        "mean_square": Number(
            mean_square,
            [
                Mistake(rss / (n - 1), "Divide by the residual degrees of freedom, n − 2."),
                Mistake(mean_square**0.5, "That is s. The mean square is its square."),
                Mistake(tss / (n - 1), "That is the variance of y. Use the residual row."),
            ],
            also=[rounded(rss) / (n - 2)],
        ),
        "f": Number(
            f,
            [
                Mistake(mss / rss, "F compares mean squares, not sums of squares."),
                Mistake(1 / f, "That is upside down. The model's mean square goes on top."),
            ],
            also=[mss / rounded(mean_square), mss / rounded(rounded(rss) / (n - 2))],
        ),
        "r_squared": Number(
            mss / tss,
            [
                Mistake(rss / tss, "That is the share that the line leaves unexplained."),
                Mistake((mss / tss) ** 0.5, "That is the size of r. Leave out the square root."),
            ],
        ),
    }
    question = (
        f"{_study(setting, n)} Complete its table, and find r².\n\n"
        "| source | df | sum of squares | mean square | F |\n|:--|--:|--:|--:|--:|\n"
        f"| model | 1 | {cell['mss']} | | `f` |\n"
        f"| residual | `df` | {cell['rss']} | `mean_square` | |\n"
        f"| total | {n - 1} | {cell['tss']} | | |"
    )
    known = "; ".join(f"{name} = {v:.12g}" for name, v in sums.items() if name != hidden)
    return Exercise(
        "anova",
        "Complete an ANOVA table",
        question=question,
        answer=Parts(parts),
        hints=[
            f"{rule} So do their degrees of freedom.",
            "A mean square is a sum of squares over its degrees of freedom.",
            "F is the model's mean square over the residual one. r² is MSS / TSS.",
        ],
        code=f"""
            {known}
            df = {n - 1} - 1
            {hidden} = {first:.12g} {sign} {second:.12g}
            mean_square = rss / df
            f = (mss / 1) / mean_square
            r_squared = mss / tss
        """,
        why=f"The missing sum of squares is {sums[hidden]:.12g}. On {n - 2} degrees of freedom the "
        f"residual mean square is {mean_square:.5g}, so F = {f:.4g}. r² = {mss / tss:.3f}.",
    )
