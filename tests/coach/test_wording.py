from bettermines.coach.wording import percent


def test_only_what_is_certain_is_0_or_100_percent():
    chances = 0, 1 / 200, 1 / 199, 198 / 199, 199 / 200, 1
    assert list(map(percent, chances)) == ["0%", "under 1%", "1%", "99%", "over 99%", "100%"]
