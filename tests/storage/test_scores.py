from contextlib import closing

from bettermines import cli
from bettermines.stats.scores import Score
from bettermines.storage import rescue
from bettermines.storage.history import History


def facts(scores):
    return [(*score[:4], score.uuid) for score in scores]


def test_scores_outlast_the_window(launch):
    first, score = launch(), Score.now("aim", "'); DROP", 412.5, {"times": [1, 2]})
    first.window.scores.add(score)
    first.quit()
    second = launch()
    second.window.scores.add(later := Score.now("aim", "", 1, {}))
    second.qtbot.waitUntil(lambda: len(second.window.scores.of("aim")) == 2)
    assert facts(second.window.scores.of("aim")) == facts([score, later])
    assert second.window.scores.of("last_tile") == []


def test_rescued_scores_are_imported_once(tmp_path):
    score, file = Score.now("aim", "", 3, {}), tmp_path / "rescued.db"
    rescue.write(file, [], [score])
    assert cli.main(["import", str(file), str(file), "--data-dir", str(tmp_path / "data")]) == 0
    with closing(History(tmp_path / "data" / "stats.db")) as history:
        assert facts(history.scores()) == facts([score])
