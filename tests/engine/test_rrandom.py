import numpy as np
import pytest
from numpy.testing import assert_allclose

from cvkit import InputError, RRandom


@pytest.mark.parametrize("number", range(5))
def test_every_kind_of_draw_follows_r(r_values, number):
    r = r_values["random_streams"][number]
    stream = RRandom(r["seed"])
    assert_allclose(stream.random(3), r["runif_3"], rtol=0, atol=1e-10)
    assert_allclose(stream.standard_normal(3), r["then_rnorm_3"], rtol=0, atol=1e-10)
    assert list(stream.permutation(10) + 1) == r["then_sample_10"]
    assert list(stream.choice(392, 5, replace=False) + 1) == r["then_sample_392_of_5"]
    assert list(stream.choice(80, 8) + 1) == r["then_with_replacement_80_of_8"]
    assert list(stream.permutation(70000)[:5] + 1) == r["then_first_5_of_sample_70000"]
    assert_allclose(stream.random(1), r["then_runif_1"], rtol=0, atol=1e-10)


@pytest.mark.parametrize("seed", [1.5, "1", None, 2**31, np.nan])
def test_seeds_that_r_would_not_take(seed):
    with pytest.raises(InputError, match="whole number"):
        RRandom(seed)
