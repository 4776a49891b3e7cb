/** What each card of a vehicle is about. */
export interface Subject {
  id: string;
  timeZone: string;
  /** Only what happened before this day counts. */
  asOf: string;
}

/** A vehicle that a page has already found is null only if it was erased or sold meanwhile. */
export function found<Vehicle>({ vehicle }: { vehicle: Vehicle | null }): Vehicle {
  if (!vehicle) throw new Error("The vehicle is no longer there.");
  return vehicle;
}
