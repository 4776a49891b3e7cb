import { Authorized, Field, Float, ID, InputType, Int, ObjectType } from "type-graphql";
import type { Day } from "../../common/calendar.js";
import { May } from "../auth/roles.js";
import { pageOf } from "./pagination.js";
import { DateScalar, DateTimeScalar } from "./scalars.js";
import { SeverityLinkType } from "./severity-link.js";

const ABOUT = {
  riskModel: 'A version, or "promoted" to follow promotions.',
  severity: "Null makes every claim cost the same.",
  onlyFeatures: "The only features that its models may use, such as `mileage`; `*` stands for any text.",
  ignoredFeatures: "Features that its models may not use, nor their statistics.",
  passThrough: "The power of relativity: 0 ignores driving, and 1 prices it in full.",
  largestDiscount: "As a share, such as 0.25.",
  largestSurcharge: "As a share, such as 0.25.",
  largestRenewalChange: "How far a factor may move from one term to the next; null for no limit.",
  unratedFactor: "For a vehicle that is not rated on its driving.",
  quoteValidDays: "How long a quote can be accepted.",
  termMonths: "How long an accepted quote's cover lasts.",
};

const optional = (term: keyof typeof ABOUT, byDefault: string | number): { nullable: true; description: string } => ({
  nullable: true,
  description: `${ABOUT[term]} By default, ${byDefault}.`,
});

@InputType({ description: "A rating plan." })
export class DraftPlanInput {
  @Field(() => String, { description: "For people." })
  name!: string;

  @Field(() => DateScalar, { nullable: true, description: "The first day that it prices. By default, today in UTC." })
  startsOn?: Day | null;

  @Field(() => String, optional("riskModel", "the version in use now"))
  riskModel?: string;

  @Field(() => SeverityLinkType, optional("severity", "null"))
  severity?: SeverityLinkType;

  @Field(() => [String], optional("onlyFeatures", "any"))
  onlyFeatures?: string[];

  @Field(() => [String], optional("ignoredFeatures", "none"))
  ignoredFeatures?: string[];

  @Field(() => Float, optional("passThrough", 0.5))
  passThrough?: number;

  @Field(() => Float, optional("largestDiscount", 0.25))
  largestDiscount?: number;

  @Field(() => Float, optional("largestSurcharge", 0.25))
  largestSurcharge?: number;

  @Field(() => Float, optional("largestRenewalChange", 0.1))
  largestRenewalChange?: number;

  @Field(() => Float, optional("unratedFactor", 1))
  unratedFactor?: number;

  @Field(() => Int, optional("quoteValidDays", 30))
  quoteValidDays?: number;

  @Field(() => Int, optional("termMonths", 12))
  termMonths?: number;
}

@ObjectType("Plan", { description: "A rating plan. It never changes." })
export class PlanType {
  @Field(() => ID, { description: "0 is the default plan." })
  id!: number;

  @Field(() => String, { description: "For people." })
  name!: string;

  @Field(() => DateScalar, { nullable: true, description: "Null for the default plan, which covers every date." })
  startsOn!: Day | null;

  @Field(() => String, { description: ABOUT.riskModel })
  riskModel!: string;

  @Authorized(May.readTheBook)
  @Field(() => SeverityLinkType, { nullable: true, description: ABOUT.severity })
  severity!: SeverityLinkType | null;

  @Field(() => [String], { nullable: true, description: ABOUT.onlyFeatures })
  onlyFeatures!: string[] | null;

  @Field(() => [String], { description: ABOUT.ignoredFeatures })
  ignoredFeatures!: string[];

  @Field(() => Float, { description: ABOUT.passThrough })
  passThrough!: number;

  @Field(() => Float, { description: ABOUT.largestDiscount })
  largestDiscount!: number;

  @Field(() => Float, { description: ABOUT.largestSurcharge })
  largestSurcharge!: number;

  @Field(() => Float, { nullable: true, description: ABOUT.largestRenewalChange })
  largestRenewalChange!: number | null;

  @Field(() => Float, { description: ABOUT.unratedFactor })
  unratedFactor!: number;

  @Field(() => Int, { description: ABOUT.quoteValidDays })
  quoteValidDays!: number;

  @Field(() => Int, { description: ABOUT.termMonths })
  termMonths!: number;

  @Authorized(May.readTheBook)
  @Field(() => String, { nullable: true, description: "The token's subject, or the user who ran the command." })
  draftedBy!: string;

  @Field(() => DateTimeScalar, { description: "When it was written." })
  draftedAt!: Date;
}

@ObjectType({ description: "A page of plans." })
export class PlanConnection extends pageOf(PlanType) {}
