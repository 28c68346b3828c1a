import re

from hmm_tagger.display.charts import heat_map


def test_a_heat_map_leaves_room_for_wide_labels():
    label = "专有名词之地名"
    drawn = heat_map([label], ["a"], [[1]], axes=("gold", "found"), label=str)
    right_end = float(re.search(rf"translate\(([\d.]+) [^>]*>{label}", drawn)[1])
    assert right_end - 12 * len(label) > 20  # The axis's title ends there.
