"""Queries and chart series, each against a recount in plain Python."""

import csv
import json
import pickle
import random
from contextlib import closing
from dataclasses import replace
from datetime import date, datetime, timedelta, timezone
from itertools import pairwise
from statistics import mean

import pytest

from bettermines.formats import game_lines
from bettermines.stats.catalogue import STATS, variables
from bettermines.stats.custom import custom_stats
from bettermines.storage.history import chart_data, queries
from bettermines.storage.history.queries import Filter, SortOrder
from bettermines.storage.history.rows import measures_of, to_row
from bettermines.storage.history.stat_columns import BuiltIn, quantities
from bettermines.storage.history.store import History
from bettermines.storage.transfer import export
from tests.boards import played
from tests.histories import make_history

COUNT = 1_500
TODAY = date.today().toordinal()
EXPERT = "30x16/99 first=0"
ENTRY = {"label": '=a,"b"', "formula": "3bvs / flags_placed if result == 'Won' else 1"}
FORMULA = list(quantities([ENTRY]).values())[-1]


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    path = tmp_path_factory.mktemp("history") / "stats.db"
    make_history(path, COUNT, days=20)
    with closing(History(path).connection) as connection:
        connection.execute("UPDATE games SET standing = 0, origin = 'seeded' WHERE id % 7 = 0")
        imported = "UPDATE games SET origin = 'imported', player"
        connection.execute(f"{imported} = 'Me' WHERE id % 7 = 1")
        faster = "time_ms = id, projected_threebv_s = solved_3bv / (id / 1000.0)"
        connection.execute(f"{imported} = 'Ann', standing = 0, {faster} WHERE id % 14 = 2")
        connection.execute(f"{imported} = '', standing = 0 WHERE id % 14 = 9")
        connection.execute("UPDATE games SET zini = NULL WHERE id % 11 = 0")
        for game, ms in connection.execute("SELECT id, started_at_ms FROM games").fetchall()[::3]:
            zone = timezone(timedelta(hours=(14, -12)[game % 2]))
            day = datetime.fromtimestamp(ms / 1000, zone).toordinal()
            connection.execute("UPDATE games SET day = ? WHERE id = ?", (day, game))
        yield connection


@pytest.fixture(scope="module")
def rows(history):
    return history.execute("SELECT * FROM games ORDER BY id").fetchall()


def listed(history, games, order, up_to=COUNT):
    ids = queries.find(history, games, order, up_to)
    if order.quantity:
        values = queries.values_of(history, ids, order.quantity)
        ids = queries.ordered(ids, values, order.descending)
    return list(ids)


def order_by(quantity, descending):
    return SortOrder(quantity.sql, descending, None if quantity.sql else quantity)


def test_filters_alone_and_together(history, rows):
    rng = random.Random(0)
    tests = {
        "difficulty": (("Expert", "Custom"), lambda row, v: row["difficulty"] == v),
        "category": ((EXPERT, "' OR 1 --"), lambda row, v: row["category"] == v),
        "result": (("Won", "Abandoned"), lambda row, v: row["result"] == v),
        "origin": (("fresh", "seeded"), lambda row, v: row["origin"] == v),
        "flagged": ((True, False), lambda row, v: bool(row["flags_placed"]) == v),
        "first_day": ((TODAY - 9, TODAY), lambda row, v: row["day"] >= v),
        "last_day": ((TODAY - 5, TODAY), lambda row, v: row["day"] <= v),
        "min_3bv": ((0, 40), lambda row, v: row["total_3bv"] >= v),
        "max_3bv": ((15, 170), lambda row, v: row["total_3bv"] <= v),
        "player": (("Ann", ""), lambda row, v: (row["origin"], row["player"]) == ("imported", v)),
        "is_own": (
            (True, False),
            lambda row, v: (row["origin"] != "imported" or row["standing"] > 0) == v,
        ),
    }
    assert list(tests) == list(vars(Filter()))
    for _ in range(120):
        given = {n: rng.choice(tests[n][0]) for n in rng.sample(list(tests), rng.randrange(4))}
        kept = [r["id"] for r in rows if all(tests[n][1](r, v) for n, v in given.items())]
        assert listed(history, Filter(**given), SortOrder()) == kept[::-1]


@pytest.mark.parametrize("descending", [False, True])
def test_every_quantity_sorts_by_what_it_shows(history, rows, descending):
    games = {row["id"]: measures_of(row) for row in rows[:200]}
    for quantity in quantities([ENTRY]).values():
        values = {game: quantity.value(measures) for game, measures in games.items()}
        known = sorted((g for g in games if values[g] is not None), key=lambda g: (values[g], g))
        unknown = [game for game in games if values[game] is None]
        way = -1 if descending else 1
        found = listed(history, Filter(), order_by(quantity, descending), 200)
        assert found == known[::way] + unknown[::way], quantity.key


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("quantity", [BuiltIn("threebv_s"), BuiltIn("zini"), FORMULA])
def test_new_games_go_where_a_fresh_sort_puts_them(history, quantity, descending):
    games, order = Filter(flagged=True), order_by(quantity, descending)
    ids = listed(history, games, order, 300)
    for place, game in queries.place_new_games(history, games, order, ids, 300, 340):
        ids.insert(place, game)
    assert ids == listed(history, games, order, 340)


def test_the_first_page_needs_no_sort_of_the_whole_history(history):
    steps = []
    history.set_progress_handler(lambda: steps.append(1), 100)
    page = queries.find(history, Filter(), SortOrder(), COUNT, 10)
    history.set_progress_handler(None, 0)
    assert list(page) == list(range(COUNT, COUNT - 10, -1))
    assert len(steps) * 100 < COUNT


def test_only_sound_per_game_formulas_are_offered(rows):
    others = [{"formula": "alltime_total_games_won"}, {"formula": "1 +"}]
    offered = quantities([ENTRY, *others, {**ENTRY, "formula": "2"}])
    assert len(offered) == len(STATS) + 2
    copy, (stat,) = pickle.loads(pickle.dumps(FORMULA)), custom_stats([ENTRY])
    for game in map(measures_of, rows[:100]):
        assert copy.value(game) == stat.value(variables(game))


def test_charts_match_a_recount(history, rows):
    scope = chart_data.scope_of(history, Filter(difficulty="Expert"), alike=True)
    charts = chart_data.charts(history, scope, BuiltIn("elapsed_time"))
    expert = [row for row in rows if row["category"] == EXPERT and row["standing"]]
    wins = [row for row in expert if row["standing"] == 2]
    times = [row["time_ms"] / 1000 for row in wins]
    assert scope.rules == "Expert"
    assert charts.dots == (
        [row["started_at_ms"] / 1000 for row in wins],
        times,
        tuple(row["id"] for row in wins),
    )
    assert {row["player"] for row in wins} == {"", "Me"}
    for points in (charts.record, charts.best_by_3bv):
        assert [rows[game - 1]["time_ms"] / 1000 for game in points.ids] == points.y
    expert = [row for row in expert if row["origin"] == "fresh"]
    means = [mean(times[max(n + 1 - charts.span, 0) : n + 1]) for n in range(len(times))]
    assert charts.average.y == pytest.approx(means)
    assert charts.record.y == [t for n, t in enumerate(times) if all(t < u for u in times[:n])]
    won = [row["result"] == "Won" for row in expert if row["result"] != "Abandoned"]
    assert charts.win_rate.y[-1] == pytest.approx(100 * mean(won[-100:]))
    edges = charts.times.x
    assert charts.times.y == [sum(a <= t < b for t in times) for a, b in pairwise(edges)]
    best = {}
    for row, time in zip(wins, times, strict=True):
        best[row["total_3bv"]] = min(time, best.get(row["total_3bv"], time))
    assert dict(zip(*charts.best_by_3bv[:2], strict=True)) == best


def test_another_player_is_charted_only_by_name_and_holds_no_record(history, rows):
    def chart(**fields):
        scope = chart_data.scope_of(history, Filter(**fields), alike=False)
        charts = chart_data.charts(history, scope, BuiltIn("elapsed_time"))
        players = {rows[game - 1]["player"] for game in charts.dots.ids}
        return players, bool(charts.record.x), bool(charts.best_by_3bv.x), charts.played

    assert chart(origin="imported") == chart(player="Me") == ({"Me"}, True, True, 0)
    assert chart(player="Ann") == ({"Ann"}, False, False, 0)
    assert queries.players(history) == ["", "Ann", "Me"]


def test_a_game_with_a_3bv_range_sets_records_only_in_its_own_category(tmp_path):
    recording, measures = played(1)
    ranged = recording._replace(uuid="other", rules=replace(recording.rules, min_3bv=2, max_3bv=40))
    with closing(History(tmp_path / "stats.db")) as history:
        history.add(to_row(recording, replace(measures, time_ms=9_000)))
        history.add(to_row(ranged, replace(measures, time_ms=1_000)))
        for alike, record in ((False, [9]), (True, [1])):
            scope = chart_data.scope_of(history.connection, Filter(), alike)
            charts = chart_data.charts(history.connection, scope, BuiltIn("elapsed_time"))
            assert charts.record.y == charts.best_by_3bv.y == record


def test_thinning_keeps_the_ends_and_the_record(history, rows, monkeypatch):
    monkeypatch.setattr(chart_data, "MAX_DOTS", 9)
    monkeypatch.setattr(chart_data, "MAX_LINE", 3)
    charts = chart_data.charts(history, chart_data.Scope(Filter()), BuiltIn("threebv_s"))
    speeds = [row["projected_threebv_s"] for row in rows if row["standing"] == 2]
    assert (charts.games, len(charts.dots.y), len(charts.average.y)) == (len(speeds), 9, 3)
    assert charts.dots.y[::8] == [speeds[0], speeds[-1]]
    assert charts.record.y[-1] == max(speeds)


def test_losses_are_charted_without_records(history, rows):
    charts = chart_data.charts(history, chart_data.Scope(Filter(result="Lost")), BuiltIn("ioe"))
    assert charts.games == sum(row["result"] == "Lost" and row["standing"] > 0 for row in rows)
    assert charts.record.x == charts.best_by_3bv.x == []
    assert charts.win_rate.y[-1] > 0


@pytest.mark.parametrize("file_format", ["csv", "json"])
def test_an_export_appears_only_when_whole(history, rows, tmp_path, file_format):
    path = tmp_path / "games"
    path.write_text("before")
    file = export.ExportFile(path, file_format, {FORMULA.key: FORMULA})
    assert export.add_games(history, file, [5, COUNT + 1, 3], True) == 2
    assert export.add_games(history, file, [4], False) == 1
    assert path.read_text() == "before"
    file.finish()
    assert path.read_bytes().rfind(b"\xef\xbb\xbf") == (0 if file_format == "csv" else -1)
    lines = path.read_text("utf-8-sig").splitlines()
    games = list(csv.DictReader(lines) if file_format == "csv" else map(json.loads, lines))
    assert [game["uuid"] for game in games] == [rows[n]["uuid"] for n in (4, 2, 3)]
    assert list(games[0]) == [*game_lines.KEYS, 'custom: =a,"b"']
    assert list(tmp_path.iterdir()) == [path]
