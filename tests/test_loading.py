import pytest

from hmm_tagger import HMM, Error, Model, load


def test_a_kind_is_given_or_refused(samples):
    weather = samples / "weather.json"
    assert (type(load("en", Model)), type(load(weather, HMM))) == (Model, HMM)
    with pytest.raises(Error, match=r"weather\.json: it holds <HMM.*class Model"):
        load(weather, Model)
    with pytest.raises(Error, match="class HMM"):
        load("en", HMM)
    with pytest.raises(Error, match="Give the class"):
        load("en", "Model")
