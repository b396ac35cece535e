from bettermines import paths
from bettermines.storage import error_log


def test_it_rotates_and_keeps_the_latest(tmp_path):
    for number in range(20):
        path = error_log.write(tmp_path, f"{'x' * 100_000} 100%s \udc80 report {number}")
    sizes = [file.stat().st_size for file in path.parent.iterdir()]
    assert (len(sizes), max(sizes) <= 500_000) == (3, True)
    assert path.read_text("utf-8").endswith("100%s \\udc80 report 19\n")


def test_it_goes_elsewhere_if_the_data_folder_is_unusable(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(paths, "cache_dir", lambda: tmp_path / "cache")
    assert error_log.write(tmp_path / "file", "x") == tmp_path / "cache" / "logs" / "errors.log"
    monkeypatch.setattr(paths, "cache_dir", lambda: tmp_path / "file")
    assert error_log.write(tmp_path / "file", "x") is None
