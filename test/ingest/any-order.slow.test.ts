import { expect, test } from "vitest";
import { flipped, track, wandering } from "../telemetry/tracks.js";
import { asRows, ROUNDS, useBook } from "./book.js";
import { chance, randomTrips, seeds } from "./chance.js";

const book = useBook();
const options = { timeZone: "Europe/Rome" };

/** Sends every item at least once, in batches of any size and order, by file or by mutation. */
async function sendAnyhow({ below, pick, shuffled }, kind, items) {
  const queue = pick([items, shuffled(items)]);
  const batches = [];
  for (let start = 0; start < queue.length; start += batches.at(-1).length)
    batches.push(queue.slice(start, start + 1 + below(queue.length / pick([2, 8, 30]))));
  for (const batch of shuffled([...batches, pick(batches), pick(batches)])) {
    if (below(5) === 0) await book.import(kind, asRows(batch), options);
    else await book.record(kind, batch, options);
  }
}

async function contentsOf(kind, items) {
  await book.record(kind, items, options);
  const contents = await book.contents();
  await book.clear();
  return contents;
}

test.each(seeds(3 * ROUNDS))("summaries, with the drafts that they correct (seed %i)", async (seed) => {
  const dice = chance(seed);
  const [drafts, finals] = [0, 1].map(() => randomTrips(dice, 50));
  finals.forEach((trip, index) => {
    trip.vehicleId = drafts[index].vehicleId = dice.pick(["a", "b"]);
    trip.withdrawn = dice.below(10) === 0;
    if (index % 2 === 0) return;
    // Known by their start, which the seconds keep apart.
    const startedAt = new Date(+trip.startedAt + index * 1000);
    const draft = drafts[index];
    Object.assign(draft, {
      tripId: null,
      startedAt,
      endedAt: new Date(+startedAt + (draft.endedAt - draft.startedAt)),
    });
    Object.assign(trip, { tripId: null, startedAt, endedAt: new Date(+trip.endedAt + index * 1000) });
  });
  const expected = await contentsOf("trips", finals);
  await sendAnyhow(dice, "trips", drafts);
  await sendAnyhow(dice, "trips", finals);
  expect(await book.contents()).toEqual(expected);
});

test.each(seeds(4 * ROUNDS))("points (seed %i)", async (seed) => {
  const dice = chance(seed);
  const { below, pick } = dice;
  const seconds = pick([60, 300, 900]);
  const legs = Array.from({ length: seconds / 10 + 20 }, () => [
    1 + below(pick([8, 60, 400])),
    pick([0, 0, 3, 50, -50]),
  ]);
  const points = wandering(dice, track(seconds, legs, { from: "2024-03-30T12:00Z" }), 10).flatMap((point) =>
    below(10) > 0
      ? [point]
      : pick([[], [flipped(point)], [point, flipped(point)], [point, { ...point, longitude: 9.001 }]]),
  );
  const expected = await contentsOf("points", points);
  await sendAnyhow(dice, "points", points);
  expect(await book.contents()).toEqual(expected);
});
