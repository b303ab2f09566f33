from functools import partial

from tippingpoint.analysis.reports.document import Exhibit, Table
from tippingpoint.analysis.reports.render_pool import RenderPool

from support.drawing import after, leaving, signed


def images(*draws):
    charts = [Exhibit("chart", "A chart", Table((), ()), draw) for draw in draws]
    with RenderPool() as pool:
        pool.draw(charts)
    return [chart.image for chart in charts]


def test_a_second_process_draws_from_the_last_chart(tmp_path, two_cores):
    sign = tmp_path / "the last is drawn"
    *_, last = images(partial(after, sign), partial(leaving, sign), signed)
    assert last.isdigit()
    assert last != signed()


def test_charts_that_cannot_be_sent_are_drawn_here(two_cores):
    assert images(lambda: b"first", None, signed) == [b"first", None, signed()]
