import type { VNode } from "preact";
import { money, percent } from "../format.js";
import { useQuery } from "../hooks.js";
import { graphql } from "../schema.js";
import { Bars, toneOf } from "../ui/bars.js";
import { Card, Stat, Stats } from "../ui/layout.js";
import { Loaded, Notice } from "../ui/states.js";
import { found, type Subject } from "../vehicle/subject.js";

const PREMIUM = graphql(`
  query MyPremium($id: ID!) {
    vehicle(id: $id) {
      premiumAdjustment(atRenewal: true) {
        factor
        premium
        basePremium
        notRated {
          code
          message
        }
        model {
          version
        }
      }
      risk {
        __typename
        ... on RiskAssessment {
          model {
            version
          }
          themes {
            label
            logOdds
          }
        }
      }
    }
  }
`);

/** In log-odds: about 1% of the risk. */
const SLIGHT = 0.01;

export function Premium({ id }: Subject): VNode {
  const query = useQuery(PREMIUM, { id });
  return (
    <Card title="Your premium" lead="If you renewed today. It follows your driving itself, and not the score.">
      <Loaded query={query}>
        {(data) => {
          const { premiumAdjustment, risk } = found(data);
          const { factor, premium, basePremium, notRated, model } = premiumAdjustment;
          const excess = Number(factor) - 1;
          // The themes are the promoted model's, and explain no premium that another model set.
          const themes =
            risk.__typename === "RiskAssessment" && risk.model.version === model?.version ? risk.themes : [];
          const bars = themes
            .filter(({ logOdds }) => Math.abs(logOdds) >= SLIGHT)
            .map(({ label, logOdds }) => ({
              name: label,
              to: logOdds,
              figure: logOdds > 0 ? "Raises it" : "Lowers it",
              tone: toneOf(logOdds),
            }));
          return (
            <>
              <Stats>
                {premium && (
                  <Stat name="Premium" note={`From a base of ${money(basePremium)}`}>
                    {money(premium)}
                  </Stat>
                )}
                <Stat
                  name={excess > 0 ? "Surcharge" : "Discount"}
                  note={notRated ? "While you are not rated" : "For your driving"}
                >
                  {percent(Math.abs(excess))}
                </Stat>
              </Stats>
              {notRated && (
                <Notice tone="plain">
                  {notRated.code === "NO_MODEL" ? "Your insurer does not price driving yet." : notRated.message}
                </Notice>
              )}
              {bars.length > 0 && (
                <>
                  <h3>What moves your risk</h3>
                  <Bars bars={bars} />
                </>
              )}
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}
