const PAPERS_SECONDS = 20 * 60;
/** 88,120 vehicles in all, a part at a time, so that their files need not be on the disk together. */
const [PARTS, VEHICLES_IN_A_PART] = [8, 11_015];

export async function* trainLarge(site) {
  await site.newDatabase();
  for (let seed = 1; seed <= PARTS; seed++) {
    await site.simulate(`--vehicles ${VEHICLES_IN_A_PART} --days 730 --seed ${seed}`);
    await site.importFleet();
  }
  await site.sql("CHECKPOINT");
  const { wall, peakMb } = await site.telerisk("train risk");
  yield {
    name: "`train risk` on 88,120 vehicles",
    unit: "s",
    ours: wall,
    peerName: "the paper, on 12 cores",
    peer: PAPERS_SECONDS,
    targets: [1, 2],
    peakMb,
  };
}
