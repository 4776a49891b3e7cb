import { Args, Authorized, Ctx, FieldResolver, Query, Resolver, Root } from "type-graphql";
import { z } from "zod";
import { isPlainName } from "../../common/text.js";
import { freshnessOf, rescoringProgress, type Freshness } from "../../workflows/portfolio/freshness.js";
import { listEntries, placeOf, type Entry, type Place } from "../../workflows/portfolio/list-entries.js";
import { presentOf, type Present } from "../../workflows/portfolio/present.js";
import { spreadOf, totalsOf, type Step, type Totals } from "../../workflows/portfolio/spread.js";
import { May } from "../auth/roles.js";
import type { Context } from "../context.js";
import { paginate, type Page } from "../types/pagination.js";
import * as Types from "../types/portfolio.js";

/** The `complexity` of a field that may read every vehicle's score. */
const SCAN = 5_000;

const BY_ID = z.strictObject({ id: z.string().refine(isPlainName) });
const BY_FIGURE = z.strictObject({ figure: z.string().regex(/^\d{1,16}(\.\d{1,24})?(e-\d\d?)?$/), key: z.int32() });

@Resolver(() => Types.PortfolioType)
class PortfolioResolver {
  @Authorized(May.readTheBook)
  @Query(() => Types.PortfolioType, { description: "The whole book at a glance. No price is read from it." })
  async portfolio(@Ctx() { loaders }: Context): Promise<Present> {
    return presentOf((await loaders.pricer()).schedule);
  }

  @FieldResolver(() => Types.FreshnessType, { complexity: SCAN, description: "Read this first." })
  freshness(@Root() present: Present, @Ctx() { store }: Context): Promise<Freshness> {
    return freshnessOf(store, present);
  }

  @FieldResolver(() => Types.RescoringProgress, { nullable: true, description: "Null unless one is under way." })
  rescoring(@Ctx() { store }: Context): Promise<Types.RescoringProgress | null> {
    return rescoringProgress(store);
  }

  @FieldResolver(() => Types.TotalsType, { complexity: SCAN, description: "Who is rated, and what they all pay." })
  totals(@Ctx() { store }: Context): Promise<Totals> {
    return totalsOf(store);
  }

  @FieldResolver(() => [Types.StepType], { complexity: SCAN, description: "The rated vehicles' risks, lowest first." })
  probabilities(@Ctx() { store }: Context): Promise<Step[]> {
    return spreadOf(store, "probability");
  }

  @FieldResolver(() => [Types.StepType], { complexity: SCAN, description: "Their factors, lowest first." })
  factors(@Ctx() { store }: Context): Promise<Step[]> {
    return spreadOf(store, "factor");
  }

  @FieldResolver(() => Types.PortfolioEntryConnection, { complexity: SCAN, description: "Scored or not." })
  vehicles(
    @Root() present: Present,
    @Args(() => Types.ListingArgs) listing: Types.ListingArgs,
    @Ctx() { store }: Context,
  ): Promise<Page<Entry>> {
    const place = listing.orderBy === "id" ? BY_ID : z.union([BY_FIGURE, BY_ID]);
    return paginate<Entry, Place>(
      listing,
      { place, placeOf: (entry) => placeOf(entry, listing.orderBy) },
      (count, after) => listEntries(store, present, listing, count, after),
    );
  }
}

export const portfolioResolvers = [PortfolioResolver] as const;
