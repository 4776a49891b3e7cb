"""Prints the reference values of test/ratings/peers.json.

usage: road-ratings.py SEGMENTS.csv HELD_OUT FOLD FOLD FOLD

The file is `writeSegments` of the design in test/ratings/support.ts. The other arguments are lists of roads, with
commas, as training deals them. Each peer is tuned as ours are: its settings and number of trees by the three folds.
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
held, *folds = [table.road.isin(roads.split(",")).to_numpy() for roads in sys.argv[2:]]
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


def forest(share, least):
    def fit(train, test, stars, trees=None):
        model = RandomForestRegressor(64, max_features=share, min_samples_leaf=least, random_state=1)
        return model.fit(one_hot[train], stars[train]).predict(one_hot[test]), 64
    return fit


def booster(Model, x, best_iteration, **settings):
    def fit(train, test, stars, trees=None):
        stopping = {} if trees else {"early_stopping_rounds": 40}
        model = Model(n_estimators=trees or 600, learning_rate=0.08, random_state=1, **stopping, **settings)
        model.fit(x[train], stars[train], eval_set=None if trees else [(x[test], stars[test])], verbose=False)
        return model.predict(x[test]), trees or getattr(model, best_iteration) + 1
    return fit


PEERS = {
    "forest": [forest(share, least) for share, least in [(0.33, 1), (0.67, 3), (1.0, 1)]],
    "boosting": [
        booster(XGBRegressor, x, "best_iteration", max_depth=depth, colsample_bynode=0.5, enable_categorical=True, n_jobs=1)
        for depth in (2, 3, 5) for x in (one_hot, native)],
    "symmetric": [
        booster(CatBoostRegressor, codes, "best_iteration_", depth=depth, cat_features=categories, thread_count=1,
                allow_writing_files=False)
        for depth in (4, 6)],
}


def held_out_error(choices, stars):
    def trial(fit):
        fits = [fit(~held & ~fold, fold, stars) for fold in folds]
        error = sum(((predicted - stars[fold]) ** 2).sum() for (predicted, _), fold in zip(fits, folds))
        return error, round(np.mean([trees for _, trees in fits])), fit

    _, trees, fit = min(map(trial, choices), key=lambda tried: tried[0])
    predicted, _ = fit(~held, held, stars, trees)
    return float(np.sqrt(np.mean((np.clip(predicted, 1, 5) - stars[held]) ** 2)))


def errors(stars):
    return {name: held_out_error(choices, stars) for name, choices in PEERS.items()}


users = ["car", "motorcycle", "pedestrian", "bicycle"]
print(json.dumps({
    "errors": {user: errors(table[f"{user}_stars"]) for user in users},
    "carAssociations": dict(associations(table.car_stars)),
}))
