"""Prints test/safety/scipy-fits.json: rates of events, and what SciPy makes of them."""
import json

import numpy as np
import scipy
from scipy import special, stats

random = np.random.default_rng(7)
samples = {
    "exponential": random.exponential(0.01, 120),
    "gamma": random.gamma(3, 0.002, 120),
    "with outliers": np.append(random.gamma(2, 0.004, 118), [0.3, 0.9]),
}
cases = []
for name, drawn in samples.items():
    rates = np.sort(drawn.round(8))
    transformed, power = stats.boxcox(rates)
    cap = special.inv_boxcox(transformed.mean() + 2.5 * transformed.std(), power)
    capped = np.minimum(rates, cap)
    scale = lambda values: (values - rates[0]) / (capped[-1] - rates[0])
    fits = {"exponential": stats.expon(*stats.expon.fit(scale(capped)[1:])), "gamma": stats.gamma(*stats.gamma.fit(scale(capped)[1:], floc=0))}
    # The lowest driver is a share of its own, and the curve is fitted to the others.
    share = 1 / len(rates)
    distances = {family: stats.kstest(scale(rates)[1:], fit.cdf).statistic * (1 - share) for family, fit in fits.items()}
    family = min(distances, key=distances.get)
    cases.append({
        "name": name, "rates": rates.tolist(), "lambda": power, "cap": cap, "capped": int((rates > cap).sum()),
        "exponential": stats.expon.fit(rates), "gamma": stats.gamma.fit(rates, floc=0),
        "family": family, "distance": distances[family],
        "sharesBelow": [[rate, share + (1 - share) * fits[family].cdf(scale(rate))] for rate in (0.002, 0.01, 0.03)],
    })
print(json.dumps({"scipy": scipy.__version__, "cases": cases}))
