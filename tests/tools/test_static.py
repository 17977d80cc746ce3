from cvkit.course import explorers
from tests.course.test_explorer_mechanism import SUM
from tools.static import publish


def test_publish_numbers_the_states_and_keeps_text_as_text(monkeypatch, tmp_path):
    monkeypatch.setattr(explorers, "get", lambda _: SUM)
    html = publish("sum", tmp_path, "../frames/")
    totals = [100, 101, 110, 111, 120, 121, 150, 151, 160, 161, 170, 171]
    for number, total in enumerate(totals):
        assert f">is {total}<" in (tmp_path / "sum" / f"{number}.svg").read_text()
    assert 'src="../frames/sum/2.svg"' in html
    assert 'aria-valuetext="10%"' in html
    assert "<b>" not in html
    assert html.count("</script>") == 1
