import { Field, ID, InputType, ObjectType } from "type-graphql";
import type { Day } from "../../common/calendar.js";
import type { QuoteRequest } from "../../pricing/quotes/offer.js";
import type { Term } from "../../pricing/quotes/quote.js";
import type { Reason } from "../../pricing/quotes/reasons.js";
import type { Replay } from "../../pricing/quotes/replay.js";
import { pageOf } from "./pagination.js";
import { Priced } from "./premium.js";
import { orProblem } from "./problem.js";
import { DateScalar, DateTimeScalar, DecimalScalar } from "./scalars.js";

@ObjectType({ description: "The term of cover that a quote was bound for." })
class Acceptance implements Term {
  @Field(() => DateTimeScalar, { description: "When it was bound." })
  acceptedAt!: Date;

  @Field(() => DateScalar, { description: "The first day of cover." })
  coverStartsOn!: Day;

  @Field(() => DateScalar, { description: "The last, by the plan's length of term." })
  coverEndsOn!: Day;
}

@ObjectType("Quote", {
  description: "A price that was offered. It never changes, but erasure takes away its workings.",
})
export class QuoteType extends Priced {
  @Field(() => ID, { description: "Ours." })
  id!: string;

  @Field(() => DateTimeScalar, { description: "When it was made." })
  issuedAt!: Date;

  @Field(() => DateTimeScalar, { description: "From then on it cannot be accepted." })
  expiresAt!: Date;

  @Field(() => DateScalar, { description: "It knew only what happened before this day, and has this day's plan." })
  asOf!: Day;

  @Field(() => DecimalScalar, { description: "The request's." })
  basePremium!: string;

  @Field(() => DecimalScalar, { description: "To the cent." })
  premium!: string;

  @Field(() => Acceptance, { nullable: true, description: "Null until it is accepted." })
  acceptance!: Term | null;
}

@ObjectType({ description: "A page of quotes." })
export class QuoteConnection extends pageOf(QuoteType) {}

@ObjectType("QuoteReason", { description: "One reason why a quote is not at the plan's best factor." })
export class ReasonType implements Reason {
  @Field(() => String, { nullable: true, description: "The model's feature, if it is about one." })
  feature!: string | null;

  @Field(() => String, { description: "A sentence for the policyholder." })
  text!: string;
}

@ObjectType("QuoteReplay", { description: "A quote worked out again from the inputs, models and plan that it holds." })
export class ReplayType implements Replay {
  @Field(() => DecimalScalar, { description: "To four places." })
  factor!: string;

  @Field(() => DecimalScalar, { description: "To the cent." })
  premium!: string;

  @Field(() => Boolean, { description: "Whether both are the quote's." })
  matches!: boolean;
}

export const IssueQuoteResult = orProblem("IssueQuoteResult", QuoteType, "A quote, or why there is none.");
export const AcceptQuoteResult = orProblem("AcceptQuoteResult", QuoteType, "The accepted quote, or why it is not.");

@InputType({ description: "A request for a quote." })
export class IssueQuoteInput implements QuoteRequest {
  @Field(() => ID, { description: "An enrolled vehicle." })
  vehicleId!: string;

  @Field(() => DecimalScalar, { description: "It only scales the premium: the factor rests on the stored one." })
  basePremium!: string;

  @Field(() => DateScalar, { nullable: true, description: "At most 30 days ago, unless the caller is an admin." })
  asOf?: Day | null;

  @Field(() => String, { description: "The same key and input give the same quote; other input gives CONFLICT." })
  idempotencyKey!: string;
}

@InputType({ description: "Requests that each succeed or fail alone." })
export class IssueQuotesInput {
  @Field(() => [IssueQuoteInput], { description: "Up to 1,000." })
  quotes!: IssueQuoteInput[];
}

@InputType({ description: "The customer's yes." })
export class AcceptQuoteInput {
  @Field(() => ID, { description: "One that has not expired." })
  quoteId!: string;

  @Field(() => DateScalar, { description: "After the enrolment's last term, and within a year from today." })
  coverStartsOn!: Day;
}
