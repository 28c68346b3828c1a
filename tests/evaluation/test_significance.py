import numpy as np
import pytest

from hmm_tagger.evaluation import compare, confidence_interval, evaluate_output

GOLD = [[("a", "X")]] * 400


def with_errors(count):
    return evaluate_output([[("a", "Y")]] * count + GOLD[count:], GOLD)


@pytest.mark.parametrize(("settings", "deviations"), [({}, 1.96), ({"level": 0.8}, 1.282)])
def test_the_bootstrap_matches_the_binomial_interval(settings, deviations):
    """The tolerance is half of what parts a 95% interval from a 90% one."""
    margin = deviations * np.sqrt(0.75 * 0.25 / 400)
    low, high = confidence_interval(with_errors(100), **settings)
    assert (0.75 - low, high - 0.75) == pytest.approx((margin, margin), abs=0.0034)
    low, high = compare(with_errors(0), with_errors(100), **settings).interval
    assert (0.25 - low, high - 0.25) == pytest.approx((margin, margin), abs=0.0034)


def test_only_a_real_difference_is_significant():
    assert compare(with_errors(100), with_errors(100)).p_value == 1
    assert compare(with_errors(0), with_errors(100)).p_value < 0.01


def test_the_bootstrap_is_paired():
    """Ten more errors are within the noise of either score, but all on one side of the pairs."""
    assert compare(with_errors(100), with_errors(100)).interval == (0, 0)
    comparison = compare(with_errors(100), with_errors(110))
    assert comparison.p_value < 0.01 and comparison.interval.low > 0
