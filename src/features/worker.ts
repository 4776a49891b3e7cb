import pg from "pg";
import { workerData } from "piscina";
import { batchExtractor, type Extraction } from "./extract-batch.js";

const { connection, ...extraction } = workerData as Extraction & { connection: pg.ClientConfig };
// A query on a lost connection fails by itself.
const sql = new pg.Pool(connection).on("error", () => undefined);

export default batchExtractor({ sql }, extraction);
