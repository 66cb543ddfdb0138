import numpy as np
import pytest

from games.inference.learning import weights_file
from games.inference.learning.network import Blueprint, Network, first_weights
from games.inference.learning.weights_file import WeightsRefused, load, save

VOTES = Blueprint("votes", ("aboard", "leads", "fifth"), ("approves",))
CARDS = Blueprint("cards", ("alone",), ("fails", "passes"))


def network(blueprint):
    rng = np.random.default_rng(0)
    return Network(blueprint, [array + 0.5 for array in first_weights(blueprint, [4], rng)])


@pytest.fixture
def path(tmp_path):
    save([network(VOTES), network(CARDS)], tmp_path / "weights")
    return tmp_path / "weights"


def refusal(path, blueprint=VOTES):
    with pytest.raises(WeightsRefused) as refused:
        load(blueprint, path)
    assert str(path) in str(refused.value)
    assert "avalon fit_model" in str(refused.value)
    return str(refused.value)


@pytest.mark.parametrize("blueprint", [VOTES, CARDS])
def test_one_file_holds_several_networks(path, blueprint):
    features = np.ones((2, 3, len(blueprint.features)), np.float32)
    assert load(blueprint, path)(features) == pytest.approx(network(blueprint)(features), rel=0.01)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"features": (*VOTES.features, "late")}, 'lacks the features "late"'),
        ({"features": (*VOTES.features, *"abcdefg")}, '"d", "e" and 2 more'),
        ({"features": ("aboard", "leads")}, 'features that this release lacks: "fifth"'),
        ({"features": ("aboard", "leads", "last")}, '"fifth" where this release has "last"'),
        ({"features": ("leads", "aboard", "fifth")}, 'another order: "aboard", "leads"'),
        ({"outputs": ("rejects",)}, 'outputs "approves" where this release has "rejects"'),
        ({"name": "teams"}, 'no network called "teams"'),
    ],
)
def test_weights_that_do_not_match_the_code_are_refused(path, change, cause):
    assert cause in refusal(path, VOTES._replace(**change))


def test_the_unversioned_file_of_an_earlier_release_is_refused(tmp_path):
    np.savez_compressed(tmp_path / "old.npz", *network(VOTES).weights)
    assert "from an earlier release" in refusal(tmp_path / "old.npz")


def test_another_version_is_refused(path, monkeypatch):
    monkeypatch.setattr(weights_file, "VERSION", 2)
    assert "version 1, not 2" in refusal(path)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda whole: b"",
        lambda whole: b'{"format": 1}\n',
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:70] + bytes(30) + whole[100:],
        # An unknown method of compression.
        lambda whole: whole.replace(b"\0\0\x08\0", b"\0\0\x63\0"),
        lambda whole: whole.replace(b"contents", b"anything"),
    ],
)
def test_what_is_not_a_weights_file_is_refused(path, spoil):
    path.write_bytes(spoil(path.read_bytes()))
    assert "not a weights file" in refusal(path)


@pytest.mark.parametrize(
    "spoil", [lambda weights: weights[:2], lambda weights: [each * np.nan for each in weights]]
)
def test_numbers_that_make_no_network_are_refused(path, spoil):
    save([Network(VOTES, spoil(network(VOTES).weights))], path)
    assert "are damaged" in refusal(path)


def test_a_missing_file_is_refused(tmp_path):
    assert "No such file" in refusal(tmp_path / "nowhere")
