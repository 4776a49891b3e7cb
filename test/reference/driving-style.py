"""Prints the reference indexes of test/style/real-data.test.ts, with no clustering.

usage: driving-style.py KIT_LOG.csv...

A second is highway if the mean speed of the minute around it is 80 km/h or more.
"""
import sys

import pandas as pd


def seconds_of(path):
    log = pd.read_csv(path, encoding="latin1")
    speed = log["Vehicle Speed Sensor [km/h]"].set_axis(pd.to_timedelta(log.Time)).resample("1s").mean().dropna()
    return pd.DataFrame({
        "g": (speed.shift(-1) - speed.shift(1)) / 2 / 3.6 / 9.80665,
        "highway": speed.rolling(61, center=True, min_periods=1).mean() >= 80,
    })


drives = {path: seconds_of(path) for path in sys.argv[1:]}
for name, seconds in {**drives, "together": pd.concat(drives)}.items():
    print(name, *seconds.groupby("highway").g.std(ddof=0).round(4))
