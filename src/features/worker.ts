import type pg from "pg";
import { workerData } from "piscina";
import { createPool } from "../store/pool.js";
import { batchExtractor, type Extraction } from "./extract-batch.js";

const { connection, ...extraction } = workerData as Extraction & { connection: pg.ClientConfig };

export default batchExtractor({ sql: createPool(connection) }, extraction);
