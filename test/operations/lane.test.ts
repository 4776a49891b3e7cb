import { afterEach, expect, test, vi } from "vitest";
import { Lane } from "../../src/api/limits/lane.js";
import { RateLimit } from "../../src/api/limits/rate-limit.js";

afterEach(() => vi.useRealTimers());

/** Sends requests named like "a1", from the caller "a", and notes what becomes of them. */
function laneWith(limits) {
  const lane = new Lane({ atOnce: 1, perCaller: 1, mostWaiting: 9, waitSeconds: 10, ...limits });
  const [admitted, shed] = [[], []];
  const settle = () => new Promise(setImmediate);
  const ask = async (name) => lane.enter(name[0]);
  const send = (names) => {
    for (const name of names.split(" "))
      ask(name).then(
        () => admitted.push(name),
        () => shed.push(name),
      );
    return settle();
  };
  const finishAll = async () => {
    for (let next = 0; next < admitted.length; next++) await (lane.leave(admitted[next][0]), settle());
  };
  return { lane, admitted, shed, send, finishAll, settle };
}

test("one caller leaves room for another", async () => {
  const { admitted, send, finishAll } = laneWith({ atOnce: 3, perCaller: 2 });
  await send("a1 a2 a3 b1");
  expect(admitted).toEqual(["a1", "a2", "b1"]);
  await finishAll();
});

test("callers take turns", async () => {
  const { lane, admitted, send, finishAll } = laneWith();
  await send("a1 a2 a3 a4 b1 b2 c1");
  await finishAll();
  expect([admitted.join(" "), lane.running, lane.waiting]).toEqual(["a1 a2 b1 c1 a3 b2 a4", 0, 0]);
});

test("a full queue sheds the newest request of whoever has the most", async () => {
  const { admitted, shed, send, finishAll } = laneWith({ mostWaiting: 3 });
  await send("a1 a2 a3 a4 a5");
  await send("b1");
  await finishAll();
  expect([admitted.join(" "), shed.join(" ")]).toEqual(["a1 a2 b1 a3", "a5 a4"]);
});

test("no request waits for ever", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const { lane, shed, send, settle } = laneWith();
  await send("a1 a2");
  vi.advanceTimersByTime(6_000);
  await send("a3");
  vi.advanceTimersByTime(6_000);
  await settle();
  expect([shed, lane.waiting]).toEqual([["a2"], 1]);
});

test("a caller may burst for five seconds' worth, and then keep to the rate", () => {
  const limit = new RateLimit(10);
  const allowedAt = (ms) => Array.from({ length: 99 }, () => limit.allows("a", ms)).filter(Boolean).length;
  expect([0, 1_000, 1_500, 3_600_000].map(allowedAt)).toEqual([50, 10, 5, 50]);
});
