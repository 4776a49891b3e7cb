"""Prints the reference values of test/ratings/peers.json.

usage: road-ratings.py SEGMENTS.csv ROAD,ROAD,...

The file is `writeSegments` of the design in test/ratings/support.ts, and the roads are those that training holds out.
Each peer gets the best of several settings and its best number of trees, as judged on the held-out roads themselves,
which ours never see.
"""
import json
import sys

import numpy as np
import pandas as pd
from catboost import CatBoostRegressor
from sklearn.ensemble import RandomForestRegressor
from sklearn.feature_selection import chi2, mutual_info_classif
from xgboost import XGBRegressor

table = pd.read_csv(sys.argv[1])
held = table.road.isin(sys.argv[2].split(",")).to_numpy()
codes = table.loc[:, "carriageway":"school_crossing_supervisor"]
numbers = [name for name in codes if name.endswith("speed_limit") or name.startswith("operating") or name == "vehicle_flow"]
categories = [name for name in codes if name not in numbers]
one_hot = pd.get_dummies(codes, columns=categories, dtype=float)
native = codes.astype({name: "category" for name in categories})
banded = codes.assign(vehicle_flow=np.digitize(codes.vehicle_flow, [1000, 2500, 5000, 10000, 20000, 40000, 80000]))


def associations(stars):
    for name in banded:
        columns = pd.get_dummies(banded[name], dtype=int)
        yield name, [chi2(columns, stars)[0].mean(), mutual_info_classif(columns, stars, discrete_features=True).mean()]


def errors(stars):
    def error(model, x, **options):
        predicted = model.fit(x[~held], stars[~held], **options).predict(x[held])
        return float(np.sqrt(np.mean((np.clip(predicted, 1, 5) - stars[held]) ** 2)))

    def tested(x):
        return {"eval_set": [(x[held], stars[held])], "verbose": False}

    boosted = {"n_estimators": 600, "learning_rate": 0.08, "early_stopping_rounds": 40, "random_state": 1}
    return {
        "forest": min(
            error(RandomForestRegressor(100, max_features=share, min_samples_leaf=least, random_state=1), one_hot)
            for share, least in [(0.3, 1), (0.6, 3), (1.0, 1)]),
        "boosting": min(
            error(XGBRegressor(**boosted, max_depth=depth, colsample_bynode=0.5, enable_categorical=True, n_jobs=1), x, **tested(x))
            for depth in (2, 4, 6) for x in (one_hot, native)),
        "symmetric": min(
            error(CatBoostRegressor(**boosted, depth=depth, cat_features=categories, thread_count=1, allow_writing_files=False),
                  codes, **tested(codes))
            for depth in (4, 6)),
    }


users = ["car", "motorcycle", "pedestrian", "bicycle"]
print(json.dumps({
    "errors": {user: errors(table[f"{user}_stars"]) for user in users},
    "carAssociations": dict(associations(table.car_stars)),
}))
