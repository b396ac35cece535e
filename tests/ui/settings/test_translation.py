import re

from bettermines import i18n
from bettermines.commands import COMMANDS
from bettermines.settings import defaults
from bettermines.stats.formula.help import EXAMPLES, glossary
from bettermines.ui.services.keymap import read_keymap
from bettermines.ui.services.preferences import Preferences
from bettermines.ui.settings.custom_board import CustomBoardDialog
from bettermines.ui.settings.dialog import SettingsDialog

KEYS = [key for command in COMMANDS.values() for key in command.keys]
FORMULAS = [example["formula"] for example in EXAMPLES]
NAMES = [term.text for terms in glossary().values() for term in terms]
WORDS = "|".join(map(re.escape, (*KEYS, *FORMULAS, *NAMES)))
FOLDER = r"^(\w:)?/.*"
ALLOWED = (rf"(?m)^({WORDS})$", r"\((Ctrl\+Up|Ctrl\+Down|Del)\)", r"^Alt\+G$", r"^\w+…$", FOLDER)


def test_every_page_is_translated(pseudo_locale, launch, tmp_path):
    player = launch(key_hint=["Alt+G", "??"], key_review=["P"])
    player.window.menus.actions["settings"].trigger()
    dialog = player.window.findChild(SettingsDialog)
    for row in range(dialog.pages.count()):
        dialog.pages.setCurrentRow(row)
    page, file = dialog.custom_stats, tmp_path / "stats.json"
    for step in (
        dialog.keys.buttons["hint"][0].click,
        page.welcome.buttons[0].click,
        page.stats.add.click,
        lambda: page.editor.formula.setPlainText("1 / 0"),
        lambda: page.editor.formula.setPlainText("1 +"),
        lambda: page.editor.glossary.search.setText("???"),
        lambda: page.export_to(file),
        page.stats.delete.click,
        lambda: page.import_from(file),
        page.undo_button.click,
        lambda: page.import_from(tmp_path / "missing.json"),
        page.import_button.click,
    ):
        step()
        assert pseudo_locale.unmarked(*ALLOWED) == []


def test_the_custom_board_dialog_is_translated(pseudo_locale, qtbot):
    dialog = CustomBoardDialog(Preferences(defaults()))
    dialog.show()
    for size in ((9, 9, 10), (3, 3, 8), (3, 3, 9), (1, 1, 1)):
        for box, value in zip((dialog.rows, dialog.cols, dialog.mines), size, strict=True):
            box.setValue(value)
        assert pseudo_locale.unmarked() == []
    dialog.close()


def test_a_menu_reserves_the_mnemonic_of_its_translated_name(pseudo_locale, monkeypatch):
    monkeypatch.setattr(i18n._catalogue, "gettext", lambda text: text.replace("&Game", "游戏(&y)"))
    keymap = read_keymap(Preferences(defaults() | {"key_hint": ("Alt+G", "Alt+Y")}))
    assert keymap.keys_of("hint") == ["Alt+G"]
    assert keymap.mistakes == ["Alt+Y opens the 游戏 menu."]
