"""Writes test/features/fixtures/statistics.json: NumPy's answers to the accident-risk paper's formulas (1) to (5)."""
import json
from pathlib import Path

import numpy as np

random = np.random.default_rng(1)


def statistics(x):
    days, centred, spectrum = len(x), x - x.mean(), np.abs(np.fft.rfft(x))
    return {
        "std": x.std(),
        "max": x.max(),
        "above_mean": int((x > x.mean()).sum()),
        "below_mean": int((x < x.mean()).sum()),
        "complexity": np.sqrt((np.diff(x) ** 2).sum()),
        "spectral_centroid": (np.fft.rfftfreq(days) * spectrum).sum() / spectrum.sum(),
        "autocorrelation": (centred[1:] * centred[:-1]).sum() / ((days - 1) * x.var()),
        "mean_abs_change": np.abs(np.diff(x)).sum() / days,
        "c3": (x[2:] * x[1:-1] * x[:-2]).sum() / (days - 2),
    }


cases = []
# Even, odd and prime lengths, from nearly empty to full.
for days, density in [(730, 0.8), (730, 0.02), (365, 0.4), (127, 0.5), (64, 1), (31, 0.3), (3, 1)]:
    x = np.round(random.gamma(2, 15, days) * (random.random(days) < density), 1)
    cases.append({"series": x.tolist(), "expected": statistics(x)})
out = Path(__file__).parent.parent / "features/fixtures/statistics.json"
out.write_text("[\n" + ",\n".join(json.dumps(case, separators=(",", ":")) for case in cases) + "\n]\n")
