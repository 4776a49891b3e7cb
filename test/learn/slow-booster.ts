// The booster's plain twin: doubles, every cut tried on the rows themselves, and derivatives taken numerically.

const chanceOf = (score, years) => 1 - (1 - 1 / (1 + Math.exp(-score))) ** years;

function derivatives(score, years, claimed) {
  const chance = chanceOf(score, years);
  const slope = (chanceOf(score + 1e-5, years) - chanceOf(score - 1e-5, years)) / 2e-5;
  const variance = chance * (1 - chance);
  return { gradient: ((chance - claimed) * slope) / variance, curvature: slope ** 2 / variance };
}

/** Each row's score after boosting from even odds, on numbers alone and with no weights. */
export function slowScores({ columns, claimed, exposure }, { depth, trees, rate, l2, leastCurvature }) {
  const scores = Array.from(claimed, () => 0);
  for (let tree = 0; tree < trees; tree++) {
    const each = scores.map((score, row) => derivatives(score, exposure[row], claimed[row]));
    const total = (rows, name) => rows.reduce((sum, row) => sum + each[row][name], 0);
    const merit = (rows) => total(rows, "gradient") ** 2 / (total(rows, "curvature") + l2);

    const grow = (rows, level) => {
      let best = { merit: merit(rows) + 1e-9, sides: null };
      for (const sides of level < depth ? allCuts(columns, rows) : []) {
        if (sides.some((side) => total(side, "curvature") < leastCurvature)) continue;
        if (merit(sides[0]) + merit(sides[1]) > best.merit) best = { merit: merit(sides[0]) + merit(sides[1]), sides };
      }
      if (best.sides) return best.sides.forEach((side) => grow(side, level + 1));
      const step = -total(rows, "gradient") / (total(rows, "curvature") + l2);
      for (const row of rows) scores[row] += rate * step;
    };
    grow([...scores.keys()], 0);
  }
  return scores;
}

function* allCuts(columns, rows) {
  for (const column of columns) {
    for (const threshold of new Set(column)) {
      for (const missingLeft of [false, true]) {
        const isLeft = (row) => (Number.isNaN(column[row]) ? missingLeft : column[row] <= threshold);
        yield [rows.filter(isLeft), rows.filter((row) => !isLeft(row))];
      }
    }
  }
}
