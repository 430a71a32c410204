"""Results as a table in which every row carries all that is needed to make it again."""

import json

from augment.data.table import Table
from augment.lab.arms import NONE, REVIEWED, UNLABELLED
from augment.lab.preservation import LabelMap, MapPoint
from augment.lab.results import Results


def results_table(results: Results) -> Table:
    rows = []
    for record, (cell, fit) in zip(results.records(), results.fits.items(), strict=True):
        arm = results.arm(cell.arm)
        n, options = arm.settings(cell.size)
        settings = {
            "method": arm.method,
            "n": "" if arm.method in (NONE, REVIEWED, UNLABELLED) else n,
            "options": json.dumps(options, ensure_ascii=False),
            "added_rows": fit.added_rows,
            "training_pool": results.training_rows,
            "test_rows": len(results.truth),
        }
        rows.append({**record, **settings, **results.environment})
    return Table(tuple(rows[0]), [tuple(row.values()) for row in rows])


def map_table(label_map: LabelMap) -> Table:
    settings = {
        "dataset": label_map.dataset,
        "training_rows": label_map.training_rows,
        **label_map.environment,
    }
    return Table((*MapPoint._fields, *settings), [(*point, *settings.values()) for point in label_map.points])
