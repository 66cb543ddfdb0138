import numpy as np

from avalon_site.doctor.checks import weights
from avalon_site.doctor.findings import Verdict
from games.inference.learning import weights_file


def test_the_shipped_weights_match_the_code():
    assert weights.check().verdict is Verdict.OK


def test_weights_that_were_fitted_under_an_earlier_release_are_a_failure(tmp_path, monkeypatch):
    np.savez(tmp_path / "weights.npz", np.zeros((89, 59)), np.zeros(59))
    monkeypatch.setattr(weights_file, "WEIGHTS", tmp_path / "weights.npz")
    finding = weights.check()
    assert finding.verdict is Verdict.FAILURE
    assert "from an earlier release" in finding.text
    assert "Computer players cannot move" in finding.text
    assert "avalon fit_model" in finding.fix
