import { Arg, Args, Authorized, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import { z } from "zod";
import type { Problem } from "../../common/problem.js";
import { acceptQuote } from "../../pricing/quotes/accept-quote.js";
import { issueQuotes } from "../../pricing/quotes/issue-quotes.js";
import type { Quote } from "../../pricing/quotes/quote.js";
import type { Reason } from "../../pricing/quotes/reasons.js";
import { Replayer, type Replay } from "../../pricing/quotes/replay.js";
import type { Store } from "../../store/store.js";
import { May } from "../auth/roles.js";
import type { Context } from "../context.js";
import { PageArgs, paginate, type Page } from "../types/pagination.js";
import * as Types from "../types/quote.js";
import { VehicleType } from "../types/vehicle.js";
import type { VehicleView } from "../vehicle-view.js";

const BY_ID = { place: z.uuid(), placeOf: ({ id }: Quote) => id };

const replayerOf = (store: Store): Replayer => new Replayer(store);

@Resolver(() => Types.QuoteType)
class QuoteResolver {
  @Authorized(May.readVehicles)
  @Query(() => Types.QuoteType, { nullable: true, description: "Null for one that is unknown or not the caller's." })
  quote(
    @Arg("id", () => ID, { description: "The quote's." }) id: string,
    @Ctx() { loaders }: Context,
  ): Promise<Quote | null> {
    return loaders.quote(id);
  }

  @Authorized(May.issueQuotes)
  @Mutation(() => Types.IssueQuoteResult, { description: "Prices a vehicle, and keeps all that the price came from." })
  async issueQuote(
    @Arg("input", () => Types.IssueQuoteInput) input: Types.IssueQuoteInput,
    @Ctx() context: Context,
  ): Promise<Quote | Problem> {
    return (await this.issueQuotes({ quotes: [input] }, context))[0];
  }

  @Authorized(May.issueQuotes)
  @Mutation(() => [Types.IssueQuoteResult], { description: "A result for each request, in order." })
  async issueQuotes(
    @Arg("input", () => Types.IssueQuotesInput) { quotes }: Types.IssueQuotesInput,
    @Ctx() { store, loaders, viewer }: Context,
  ): Promise<(Quote | Problem)[]> {
    return issueQuotes(store, await loaders.pricer(), quotes, { mayBackdate: viewer.may(May.operate) });
  }

  @Authorized(May.issueQuotes)
  @Mutation(() => Types.AcceptQuoteResult, { description: "Binds a quote for one term. It is safe to repeat." })
  acceptQuote(
    @Arg("input", () => Types.AcceptQuoteInput) { quoteId, coverStartsOn }: Types.AcceptQuoteInput,
    @Ctx() { store }: Context,
  ): Promise<Quote | Problem> {
    return acceptQuote(store, quoteId, coverStartsOn);
  }

  @FieldResolver(() => VehicleType, { nullable: true, description: "Null once the vehicle has been erased." })
  vehicle(@Root() { subject }: Quote, @Ctx() { loaders }: Context): Promise<VehicleView | null> | null {
    return subject && loaders.vehicle(subject.vehicleId);
  }

  @FieldResolver(() => [Types.ReasonType], { description: "Up to four, weightiest first; none at the best factor." })
  reasons(@Root() { subject }: Quote): Reason[] {
    return subject?.workings.reasons ?? [];
  }

  @FieldResolver(() => Types.QuoteType, {
    nullable: true,
    description: "That of the term which this one would follow.",
  })
  renews(@Root() { subject }: Quote, @Ctx() { loaders }: Context): Promise<Quote | null> | null {
    const previous = subject?.workings.previous;
    return previous ? loaders.quote(previous.id) : null;
  }

  @FieldResolver(() => Types.ReplayType, { nullable: true, description: "Null once the vehicle has been erased." })
  replay(@Root() quote: Quote, @Ctx() { loaders }: Context): Promise<Replay | null> {
    return loaders.once(replayerOf).replay(quote);
  }
}

@Resolver(() => VehicleType)
class VehicleQuoteResolver {
  @FieldResolver(() => Types.QuoteConnection, { description: "Newest first." })
  quotes(
    @Root() vehicle: VehicleView,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() { loaders }: Context,
  ): Promise<Page<Quote>> {
    return paginate(page, BY_ID, (count, before) => loaders.quotes(vehicle, count, before));
  }
}

export const quotesResolvers = [QuoteResolver, VehicleQuoteResolver] as const;
