"""`explore.two_lines` in a real JupyterLab."""

from tests.browser.driver import explorer

SOURCE = "w = rk.explore.two_lines(mean_x=60, sd_x=10, mean_y=70, sd_y=8, r=0.5)"


def test_a_prediction_follows_the_strip_r_and_the_direction(lab):
    with explorer(lab, SOURCE) as e:
        e.shows(z_given=2, z_predicted=1, predicted=78)
        e.drag(e.knob("given_x"), -200, 0)
        e.press(e.control("r"), "ArrowRight", "ArrowRight")
        x = e.python("w.given_x")
        assert x < 60
        e.shows(r=0.6, predicted=70 + 0.6 * 8 * (x - 60) / 10)
        e.choose("direction", "x from y")
        e.drag(e.knob("given_y"), 0, 60)
        e.press(e.knob("given_y"), "ArrowUp")
        y = e.python("w.given_y")
        assert 70 < y < 84
        e.shows(z_given=(y - 70) / 8, predicted=60 + 0.6 * 10 * (y - 70) / 8)
