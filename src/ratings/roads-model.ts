import { setImmediate } from "node:timers/promises";
import DataLoader from "dataloader";
import { chunksOf, sumOf } from "../common/collections.js";
import { Problem, ProblemCode } from "../common/problem.js";
import { BLEND_OUTPUTS, checkBlendFile } from "../learn/onnx/blend.js";
import { damagedModel } from "../learn/onnx/read.js";
import { Session } from "../learn/onnx/session.js";
import { versionOf } from "../models/model-file.js";
import { currentPromotion, loadModelFile, storeModel } from "../models/registry.js";
import type { Database } from "../store/store.js";
import { ATTRIBUTE_NAMED, inputOf, type Attribute, type Codes } from "./attributes/catalogue.js";
import type { RoadsCard } from "./card.js";
import { unfamiliarIn } from "./familiarity.js";
import { featuresOf, readRoadsFile, type RoadsFile } from "./model-file.js";
import type { RoadUser } from "./segments/segment.js";

export const NO_ROADS_MODEL = new Problem(
  ProblemCode.NO_MODEL,
  'No model of road ratings is in use; run "telerisk train roads --promote".',
);

const TOLERANCE = 1e-4;
/** A few milliseconds' worth. */
const SEGMENTS_AT_ONCE = 50;

/** Each is from 1 to 5 stars. */
export type Prediction = Record<(typeof BLEND_OUTPUTS)[number], number> & {
  roadUser: RoadUser;
  /** The attributes whose value, or whose absence, training never saw. */
  unfamiliar: string[];
};

export class RoadsModel {
  private readonly attributes: Attribute[];
  private readonly batches = new DataLoader((segments: readonly Codes[]) => this.predictBatch(segments), {
    cache: false,
  });

  private constructor(
    readonly version: string,
    readonly card: RoadsCard,
    private readonly sessions: Session[],
  ) {
    this.attributes = card.attributes.map((name) => ATTRIBUTE_NAMED.get(name)!);
  }

  static async open(version: string, { card, onnx, testVectors }: RoadsFile): Promise<RoadsModel> {
    const width = card.attributes.length;
    const rows = Float32Array.from(testVectors.flatMap(({ inputs }) => inputs.map((input) => input ?? NaN)));
    if (rows.length !== width * testVectors.length) throw damagedModel("its test vectors do not fit it");
    const sessions: Session[] = [];
    for (const [user, { members }] of card.users.entries()) {
      const session = await Session.open(onnx[user], width, 1 + sumOf(members, ({ trees }) => trees));
      const [answers] = await session.run(rows, testVectors.length, ["ensemble"]);
      const isRight = testVectors.every(({ stars }, row) => Math.abs(answers[row] - stars[user]) <= TOLERANCE);
      if (!isRight) throw damagedModel("it fails its own test vectors");
      sessions.push(session);
    }
    return new RoadsModel(version, card, sessions);
  }

  /** Null for a road user who is not served, and for a segment that lacks most of what training was always told. */
  async predict(roadUser: RoadUser, segments: readonly Codes[]): Promise<(Prediction | null)[]> {
    const { attributes, card } = this;
    const user = card.users.findIndex((one) => one.roadUser === roadUser && one.isFit);
    if (user < 0) return segments.map(() => null);
    const predictions: (Prediction | null)[] = [];
    for (const some of chunksOf(segments, SEGMENTS_AT_ONCE)) {
      await setImmediate();
      const rows = Float32Array.from(some.flatMap((codes) => attributes.map((attribute) => inputOf(attribute, codes))));
      const answers = await this.sessions[user].run(rows, some.length, BLEND_OUTPUTS);
      some.forEach((codes, row) => {
        const unfamiliar = unfamiliarIn(codes, card.users[user].seen);
        const lacking = card.attributes.filter((name) => codes[name] === undefined && unfamiliar.includes(name));
        const [ensemble, forest, boosting, symmetric] = answers.map((stars) => stars[row]);
        const isKnownEnough = 2 * lacking.length <= attributes.length;
        predictions.push(isKnownEnough ? { roadUser, unfamiliar, ensemble, forest, boosting, symmetric } : null);
      });
    }
    return predictions;
  }

  /** A prediction for every road user who has one. Segments that are asked about together are run together. */
  predictAll(codes: Codes): Promise<Prediction[]> {
    return this.batches.load(codes);
  }

  private async predictBatch(segments: readonly Codes[]): Promise<Prediction[][]> {
    const answers = segments.map((): Prediction[] => []);
    for (const { roadUser } of this.card.users) {
      (await this.predict(roadUser, segments)).forEach(
        (prediction, row) => prediction && answers[row].push(prediction),
      );
    }
    return answers;
  }
}

let loading: { version: string; model: Promise<RoadsModel> } | undefined;

/** The promoted one, or null. The store is asked every time; a version is a digest, so a loaded one never goes stale. */
export async function currentRoadsModel(database: Database): Promise<RoadsModel | null> {
  const version = (await currentPromotion(database, "roads"))?.modelVersion;
  if (version === undefined) return null;
  if (loading?.version !== version) {
    const model = loadModelFile(database, version).then(async (file) =>
      RoadsModel.open(version, await readRoadsFile(file)),
    );
    model.catch(() => (loading = undefined));
    loading = { version, model };
  }
  return loading.model;
}

/** Stores a file once it is seen to be whole and to work here, and gives its version. */
export async function storeRoadsModel(database: Database, bytes: Uint8Array): Promise<string> {
  const file = await readRoadsFile(bytes);
  for (const onnx of file.onnx) checkBlendFile(onnx, featuresOf(file.card.attributes));
  await RoadsModel.open(versionOf("roads", bytes), file);
  return storeModel(database, file.card, bytes);
}
