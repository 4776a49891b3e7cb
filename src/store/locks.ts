/** Keys of Postgres advisory locks. Arbitrary, but far from the small numbers that other programs pick. */
export enum AdvisoryLock {
  EmbeddedServer = 74_350_001,
  Migration,
  Promotion,
}
