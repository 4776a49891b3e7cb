import { UserError } from "../../common/errors.js";
import { silently, type Progress } from "../../common/progress.js";
import { counted } from "../../common/text.js";
import { mean } from "../../learn/arithmetic.js";
import { binColumns } from "../../learn/boost/bins.js";
import { TrainingPool } from "../../learn/boost/pool.js";
import { indexesUpTo, pick } from "../../learn/dataset.js";
import { blendToOnnx } from "../../learn/onnx/blend.js";
import { hash } from "../../learn/random.js";
import { predictionOf, type Blend } from "../../learn/regression/blend.js";
import type { Database } from "../../store/store.js";
import { ATTRIBUTES } from "../attributes/catalogue.js";
import type { RoadsCard, UserCard } from "../card.js";
import { featuresOf, writeRoadsFile, type RoadsFile } from "../model-file.js";
import { storeRoadsModel } from "../roads-model.js";
import { ratedSegments } from "../segments/segment-table.js";
import { ROAD_USERS } from "../segments/segment.js";
import { LEAST_GAIN } from "./judge.js";
import { tableOf, type RatedTable } from "./rated-table.js";
import { trainUser } from "./train-user.js";

const FEWEST_SEGMENTS = 100;
const TEST_VECTORS = 16;

export interface RoadsTraining {
  seed?: number;
  threads?: number;
  progress?: Progress;
}

/** Trains on every stored segment that has stars, and stores the model. */
export async function trainRoads(
  database: Database,
  options: RoadsTraining = {},
): Promise<{ version: string; card: RoadsCard }> {
  const table = await tableOf(ratedSegments(database));
  if (table.road.length === 0) throw nothingRated(await database.prisma.roadSegment.count());
  const file = await fitRoads(table, options);
  return { version: await storeRoadsModel(database, writeRoadsFile(file)), card: file.card };
}

export async function fitRoads(
  table: RatedTable,
  { seed = 1, threads, progress = silently }: RoadsTraining,
): Promise<RoadsFile> {
  const users = ROAD_USERS.map((roadUser) => {
    const rows = indexesUpTo(table.road.length).filter((row) => table.stars[roadUser][row] > 0);
    return { roadUser, rows, reason: whyUntrainable(pick(table.stars[roadUser], rows)) };
  });
  const leftOut = users.flatMap(({ roadUser, reason }) => (reason ? { roadUser, reason } : []));
  const trainable = users.filter(({ reason }) => !reason);
  if (trainable.length === 0) {
    const reasons = leftOut.map(({ roadUser, reason }) => `for ${roadUser}, ${reason}`).join("; ");
    throw new UserError(`No road user's stars can be learnt (${reasons}); import more rated segments.`);
  }
  const used = [...ATTRIBUTES.keys()].filter((at) => new Set(table.inputs[at]).size > 1);
  if (used.length === 0) {
    throw new UserError("No attribute differs between the rated segments; import them with iRAP's coded columns.");
  }

  const attributes = used.map((at) => ATTRIBUTES[at].name);
  const [features, inputs] = [featuresOf(attributes), used.map((at) => table.inputs[at])];
  const columns = await binColumns({ features, columns: inputs });
  const trained = await TrainingPool.during(threads, async (pool) => {
    const done: { card: UserCard; blend: Blend }[] = [];
    for (const { roadUser, rows } of trainable) {
      progress("Training", done.length, trainable.length);
      done.push(await trainUser({ pool, table, used, columns, seed }, roadUser, rows));
    }
    return done;
  });
  const [cards, blends] = [trained.map(({ card }) => card), trained.map(({ blend }) => blend)];
  return {
    card: { kind: "roads", simulated: table.simulated, ...verdictOn(cards), attributes, users: cards, leftOut },
    onnx: blends.map((blend) => blendToOnnx(blend, features)),
    testVectors: testVectorsFor(blends, inputs),
  };
}

function nothingRated(segments: number): UserError {
  if (segments === 0) return new UserError('There are no road segments to train on; run "telerisk import roads FILE".');
  return new UserError(
    `There are no star ratings to learn from: none of the ${counted(segments, "road segment")} has one, and a policy ` +
      'target is no rating; import segments with a column such as car_stars or "Vehicle Star Rating Raw".',
  );
}

function whyUntrainable(stars: Float32Array): string | undefined {
  if (stars.length === 0) return "no segment has stars";
  if (stars.length < FEWEST_SEGMENTS) return `it takes ${FEWEST_SEGMENTS} rated segments, not ${stars.length}`;
  return new Set(stars).size === 1 ? `every segment has ${counted(stars[0], "star")}` : undefined;
}

function verdictOn(users: UserCard[]): Pick<RoadsCard, "auc" | "objections"> {
  const aucs = users.flatMap(({ heldOut }) => heldOut.auc ?? []);
  const objection = `for no road user is its held-out error ${100 * LEAST_GAIN}% below that of guessing the mean`;
  return { auc: aucs.length > 0 ? mean(aucs) : null, objections: users.some(({ isFit }) => isFit) ? [] : [objection] };
}

/** Each input comes from another segment, or is missing, so that the file holds no segment of the survey. */
function testVectorsFor(blends: Blend[], columns: Float32Array[]): RoadsFile["testVectors"] {
  return Array.from({ length: TEST_VECTORS }, (_, vector) => {
    const row = columns.map((column, at) =>
      hash(vector, at) % 8 === 0 ? NaN : column[hash(at, vector) % column.length],
    );
    return {
      inputs: row.map((input) => (Number.isNaN(input) ? null : input)),
      stars: blends.map((blend) => predictionOf(blend, row)),
    };
  });
}
