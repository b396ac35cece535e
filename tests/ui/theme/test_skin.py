import io
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from bettermines import paths
from bettermines.core.tiles import COVERED, EXPLODED, FACE_COUNT, FLAG, MINE, QUESTION, WRONG_FLAG
from bettermines.storage import skin_files
from bettermines.ui.share import headless
from bettermines.ui.theme.new_skin import TEMPLATE_FILE, files_like
from bettermines.ui.theme.skin import colours_of, load_skin
from bettermines.ui.theme.sprites import tile_pixmap
from bettermines.ui.theme.theme import THEME_NAMES, load_theme
from tests.boards import Hand, session_on

pytestmark = pytest.mark.usefixtures("qapp")

PAGE = Path(__file__).parents[3].joinpath("docs", "skins.md").read_text("utf-8")
EXAMPLE = re.search(r"```ini\n(.*?)```", PAGE, re.DOTALL)[1]


def png(pixels):
    file = io.BytesIO()
    Image.fromarray(np.asarray(pixels, np.uint8)).save(file, "PNG")
    return file.getvalue()


def noise(side):
    return np.random.default_rng(1).integers(0, 256, (side, side * FACE_COUNT, 3))


def pixels_of(theme, size, face):
    image = tile_pixmap(theme, size, face).toImage()
    return np.array(image.constBits()).reshape(size, size, 4)[..., 2::-1].astype(int)


@pytest.fixture
def skin(tmp_path):
    def skin(colours=None, sheet=None):
        text = colours.encode() if isinstance(colours, str) else colours
        files = {k: v for k, v in {"skin.ini": text, "tiles.png": sheet}.items() if v is not None}
        folder = skin_files.create(paths.skins_dir(tmp_path), "Forest", files)
        return load_skin(tmp_path, f"skin:{folder.name}")

    return skin


def test_the_documented_example_changes_only_what_it_names(skin):
    tiles = {"covered": "#4E7D4A", "shine": "#66985F", "shade": "#3F6A3C", "seam": "#27432A"}
    dark = load_theme("dark")
    digits = ("#88CCFF", *dark.digits[1:])
    expected = dark._replace(name="skin:Forest", flag="#FFD700", digits=digits, **tiles)
    assert skin(EXAMPLE) == (expected, ())


def test_the_documented_fault_costs_only_its_line(skin):
    theme, [problem] = skin(EXAMPLE.replace("#4E7D4A", "#4E7D4"))
    assert f"\n{problem}\n" in PAGE
    assert (theme.covered, theme.seam) == (load_theme("dark").covered, "#27432A")


def test_every_key_is_documented():
    keys = [key for key in colours_of(load_theme("light")) if not re.match("digit_[2-7]", key)]
    assert [key for key in keys if f"`{key}`" not in PAGE] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_reads_as_people_type_it(skin, encoding):
    text = '[Skin]\r\n BASE: "High contrast"\r\nDigit 1 = ff0000 # red\r\non-blast=#0F0;green\r\n'
    theme, problems = skin(text.encode(encoding))
    assert (theme.digits[0], theme.on_blast, problems) == ("#FF0000", "#00FF00", ())
    assert theme.covered == load_theme("contrast").covered


@pytest.mark.parametrize(
    ("colours", "sheet", "words"),
    [
        ("base = system", None, "skin.ini, line 1 is ignored: “base” must be one of"),
        ("\nflg = red", None, "line 2 is ignored: “flg” is not a key"),
        ("flag = #80FF0000", None, "“flag” must be a colour"),
        ("flag = transparent", None, "“flag” must be a colour"),
        ("flag red", None, "is not “key = value”"),
        ("window = #111", None, "“text” could not be read on “window”"),
        ("muted = #E8ECF4", None, "“muted” could not be seen on “window”"),
        ("on_accent = #1565E0", None, "“on_accent” could not be seen on “accent”"),
        ("", b"GIF89a", "tiles.png is not used: it is not a PNG"),
        ("", png(noise(8))[:200], "the picture is damaged"),
        ("", png(noise(8)[:, 1:]), "it is 119×8 pixels"),
        ("", png(np.zeros((257, 257 * 15))), "each 8 to 256 pixels wide"),
        ("", bytes(4_000_001), "it is over 4,000 kB"),
    ],
    ids=range(13),
)
def test_a_fault_is_named_and_leaves_the_base(skin, colours, sheet, words):
    theme, [problem] = skin(colours, sheet)
    assert words in problem
    assert theme._replace(name="light") == load_theme("light")


def test_a_skin_with_nothing_usable_gives_no_theme(skin, tmp_path):
    for (theme, [problem]), words in (
        (skin(), "has neither skin.ini nor tiles.png"),
        (skin(";" * 20_001), "it is over 20 kB"),
        (load_skin(tmp_path, "skin:../skins/Forest"), "is not in the skins folder"),
    ):
        assert (theme, words in problem) == (None, True)


def test_light_text_on_a_dark_window_makes_a_dark_theme(skin):
    assert skin("window=black\ncard=black\nfield=black\ntext=white").theme.dark


@pytest.mark.parametrize("name", THEME_NAMES)
def test_a_new_skin_is_its_theme_and_its_template_is_a_sheet(skin, name):
    theme = load_theme(name)
    files = files_like(theme)
    assert skin(files["skin.ini"]) == (theme._replace(name="skin:Forest"), ())
    drawn = skin(sheet=files[TEMPLATE_FILE]).theme
    assert all((pixels_of(drawn, 64, n) == pixels_of(theme, 64, n)).all() for n in (3, FLAG))


@pytest.mark.parametrize("size", [12, 16, 28, 35, 48, 70])
def test_a_sheet_is_crisp_and_no_tile_bleeds_into_the_next(skin, size):
    """The reference is the exact share of each screen pixel that each drawn pixel covers."""
    sheet = noise(16)
    theme = skin(sheet=png(sheet)).theme
    for face in 0, COVERED, FACE_COUNT - 1:
        fine = sheet[:, 16 * face : 16 * face + 16].repeat(size, 0).repeat(size, 1)
        exact = fine.reshape(size, 16, size, 16, 3).mean((1, 3))
        assert abs(pixels_of(theme, size, face) - exact).max() <= (3 if size % 16 else 0)


def test_what_a_sheet_leaves_clear_is_drawn_on_its_own_covered_tile(skin):
    sheet = np.zeros((16, 16 * FACE_COUNT, 4))
    sheet[:, 16 * COVERED : 16 * COVERED + 16] = 0, 99, 0, 255
    theme = skin(sheet=png(sheet)).theme
    assert (pixels_of(theme, 32, 5) == pixels_of(load_theme("light"), 32, 5)).all()
    flag = pixels_of(theme, 32, FLAG)
    assert (flag[0, 0].tolist(), (flag == (0xFF, 0xE0, 0x7A)).all(2).any()) == ([0, 99, 0], True)


def test_pictures_and_gifs_follow_the_skin(skin, tmp_path):
    skin("window = #FFEEDD", png(np.full((8, 8 * FACE_COUNT, 3), (200, 0, 100))))
    theme, problems = headless.theme_for("skin:forest", tmp_path)
    recording = Hand(session_on())("Ll", 0, 5)("Ll", 0, 0).session.recording()
    for data in headless.png(recording, theme), headless.gif(recording, theme, 1, lambda _: None):
        colours = Image.open(io.BytesIO(data)).convert("RGB").getcolors(99_999)
        assert {(200, 0, 100), (0xFF, 0xEE, 0xDD)} <= {colour for _count, colour in colours}
    assert problems == ()


def test_a_skin_of_the_first_format_is_read(skin):
    """The sample gives every key. Its sheet's tiles are plain, each a step redder than the last."""
    folder = Path(__file__).parents[2] / "fixtures" / "skin_v1"
    text = (folder / "skin.ini").read_text("utf-8")
    given = dict(re.findall(r"^(\w+) = (#\w+)", text, re.MULTILINE))
    theme, problems = skin(text, (folder / "tiles.png").read_bytes())
    assert (problems, len(given), theme.art) == ((), 34, "modern")
    assert given.items() <= colours_of(theme).items()
    faces = *range(9), COVERED, FLAG, QUESTION, EXPLODED, MINE, WRONG_FLAG
    assert [pixels_of(theme, 16, face)[8, 8, 0] for face in faces] == list(range(0, 255, 17))
