/** A vehicle with very many rows spans batches, and its later lines must correct its earlier ones. */
export function inOrderForEachVehicle<Batch, Result>(
  endsOf: (batch: Batch) => [firstVehicle: unknown, lastVehicle: unknown],
  work: (batch: Batch) => Promise<Result>,
): typeof work {
  let previous: { lastVehicle: unknown; result: Promise<Result> } | undefined;
  return (batch) => {
    const [firstVehicle, lastVehicle] = endsOf(batch);
    const result =
      previous && previous.lastVehicle === firstVehicle ? previous.result.then(() => work(batch)) : work(batch);
    previous = { lastVehicle, result };
    return result;
  };
}
