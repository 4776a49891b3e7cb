"""The lengths of the Curitiba trips by three plain measures. Run it with the folder of the real data."""

import csv
import math
import sys
from collections import defaultdict


def km(a, b):
    return 111.195 * math.hypot(a["lat"] - b["lat"], (a["lon"] - b["lon"]) * math.cos(math.radians(a["lat"])))


def number(text):
    return float(text.replace(",", ".") or 0)


trips = defaultdict(list)
for driver in "AB":
    with open(f"{sys.argv[1]}/gps/curitiba-{driver}.csv", encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter=";"):
            hours, minutes, seconds = map(int, row["PR"].split(":"))
            at = 3600 * hours + 60 * minutes + seconds
            point = {"at": at, "lat": number(row["LAT"]), "lon": number(row["LONG"]), "kmh": number(row["SPD_KMH"])}
            # One fix is thousands of km away.
            if not trips[row["ID"]] or km(trips[row["ID"]][-1], point) < 1:
                trips[row["ID"]].append(point)

for name, points in trips.items():
    hops = list(zip(points, points[1:]))
    parked_at = max(point["at"] for point in points if point["kmh"] >= 4)
    straight = sum(km(a, b) for a, b in hops)
    parked = sum(km(a, b) for a, b in hops if a["at"] > parked_at)
    speedometer = sum(a["kmh"] * (b["at"] - a["at"]) / 3600 for a, b in hops)
    print(f"{name}: straight lines {straight:.2f}, of which parked {parked:.2f}", end=" ")
    print(f"in {points[-1]['at'] - parked_at} s; speedometer {speedometer:.2f}")
