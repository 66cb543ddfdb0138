from io import BytesIO

import pytest
from django.utils import translation
from PIL import Image, ImageChops

from games.drawing.marks import MEANINGS
from games.drawing.picture import fonts
from games.drawing.picture.grid_picture import SMALL_TEXT, grid_picture, undrawn_seats
from games.drawing.picture.lettering import Line, can_draw, fitted
from games.drawing.picture.stamps import sign_stamp
from games.rules.engine.play import apply
from games.rules.moves import TimeOut
from games.rules.view import view
from games.wording.names import names_of
from tests.support.games.finished import NAMES, loaded_from, seats_for
from tests.support.games.rules import SEVEN, claim, new_game, propose, quest, random_game, reject

TEN = "merlin percival servant servant servant servant assassin morgana mordred oberon"
UNASSIGNED = "\U00050000"


@pytest.fixture(autouse=True)
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "SYSTEM_FOLDERS", ())
    fonts.font_files.cache_clear()
    fonts.face_for.cache_clear()
    yield
    fonts.font_files.cache_clear()
    fonts.face_for.cache_clear()


def picture(shown):
    return Image.open(BytesIO(grid_picture(shown.view(), shown.stints)))


def ink(*texts):
    """The texts drawn side by side, from the left."""
    image, left = Image.new("RGB", (600, 80)), 10
    for text in texts:
        line = Line(text, 32)
        line.draw(image, left, 40, "white")
        left += line.width
    return image


def test_the_longest_game_keeps_a_phone_s_width():
    state = new_game(TEN)
    for fails in [(), (6,), (), (7, 8), (6,)]:
        state = quest(reject(state, 4), fails)
    image = picture(loaded_from(state))
    assert image.width <= 1200
    assert image.height <= 2800


def test_hundreds_of_passed_leads_stay_within_telegram_s_limits():
    state = quest(new_game(TEN))
    for _ in range(300):
        state = apply(state, TimeOut())
    assert picture(loaded_from(state)).size == picture(loaded_from(quest(new_game(TEN)))).size


@pytest.mark.parametrize("seed", range(6))
def test_any_game_can_be_drawn(seed):
    image = picture(loaded_from(random_game(seed, timeouts=0.1)[-1 if seed else 0]))
    assert image.format == "PNG"
    assert image.width + image.height <= 10_000


@pytest.mark.parametrize(
    "name",
    ["Юля", "علی\u200cرضا", "שרה", "李小龙", "さくら", "민준", "श्रीकृष्ण", "สมชาย", "🤖", "𝓐𝓵"],
)
def test_names_in_any_script_need_no_system_font(name):
    assert can_draw(name)
    assert ink(name).getbbox()


def test_arabic_letters_join_and_run_from_the_right():
    assert Line("ببب", 32).width < 2 * Line("ب", 32).width
    assert ink("שר Al").tobytes() != ink("שר", " ", "Al").tobytes()
    # The last word is at the left.
    first = (0, 0, 30, 80)
    assert not ImageChops.difference(ink("שר Al").crop(first), ink("Al").crop(first)).getbbox()


def test_a_character_in_no_font_is_never_a_box_and_its_name_is_reported():
    assert ink(f"Al{UNASSIGNED}\ue000").tobytes() == ink("Al…").tobytes()
    shown = loaded_from(new_game(), ["Ann", f"Al{UNASSIGNED}", *NAMES])
    assert undrawn_seats(names_of(shown.stints)) == [1]


def test_a_long_name_is_cut_to_fit_and_keeps_its_number():
    second, third = (fitted(f"{'W' * 22} #{number}", 32, 200) for number in (2, 3))
    assert second.width <= 200
    images = [Image.new("RGB", (220, 60)) for _ in range(2)]
    for line, image in zip((second, third), images, strict=True):
        line.draw(image, 0, 30, "white")
    assert ImageChops.difference(*images).getbbox()


def test_a_right_to_left_language_puts_the_names_on_the_right():
    shown = loaded_from(quest(new_game()))
    first_token, blue = (26, 248), (0x1B, 0x5F, 0xB8)
    assert picture(shown).getpixel(first_token) == blue
    with translation.override("fa"):
        mirrored = picture(shown).transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    assert mirrored.getpixel(first_token) == blue


def test_an_ordinary_live_game_has_no_text_under_ten_pixels_at_a_phone_s_width():
    state = new_game(SEVEN)
    for fails in [(), (4,), ()]:
        state = quest(reject(state), fails)
    state = propose(state)
    for seen in (view(state), view(state, 1)):
        image = Image.open(BytesIO(grid_picture(seen, seats_for(state))))
        assert SMALL_TEXT * 360 / image.width >= 10


@pytest.mark.parametrize("sign", MEANINGS)
def test_every_sign_of_the_legend_leaves_ink(sign):
    assert sign_stamp(sign, 58).getbbox()


def test_a_character_of_both_chinese_scripts_has_the_readers_form():
    def drawn(language, text):
        image = Image.new("RGB", (100, 60))
        with translation.override(language):
            Line(text, 40).draw(image, 0, 30, "white")
        return image.tobytes()

    assert drawn("zh-hant", "骨") != drawn("zh-hans", "骨")
    assert drawn("zh-hant", "Ann") == drawn("zh-hans", "Ann")


@pytest.mark.parametrize("language", ["en", "fa", "zh-hans"])
def test_claims_are_drawn_below_the_grid(language):
    quiet = quest(new_game())
    with translation.override(language):
        plain, true, false = (
            picture(loaded_from(state, [f"{'W' * 22} #{number}" for number in range(5)]))
            for state in (quiet, claim(quiet, 0, "merlin"), claim(quiet, 3, "merlin"))
        )
    assert true.height > plain.height
    assert true.tobytes() != false.tobytes()
