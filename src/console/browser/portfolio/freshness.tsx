import type { VNode } from "preact";
import { request } from "../api.js";
import { counted, day, number } from "../format.js";
import { useAction } from "../hooks.js";
import { graphql, type ResultOf } from "../schema.js";
import { useIs } from "../session.js";
import { Failed, Notice } from "../ui/states.js";

export const FRESHNESS = graphql(`
  fragment Freshness on Portfolio {
    freshness {
      isCurrent
      scoredAt
      asOf
      scored
      unscored
      withOldPrices
      ofAnotherDay
      withNewData
    }
    rescoring {
      done
      total
    }
  }
`);

const RESCORE = graphql(`
  mutation Rescore {
    startRescoring {
      id
    }
  }
`);

type Freshness = ResultOf<typeof FRESHNESS>;

export function FreshnessNotice({ freshness, rescoring }: Freshness): VNode | null {
  const rescore = useAction(() => request(RESCORE, {}));
  const isAdmin = useIs("ADMIN");
  if (freshness.isCurrent) return null;

  const action = rescoring ? (
    <progress aria-label="Scoring" value={rescoring.done} max={rescoring.total || 1} />
  ) : (
    isAdmin && <button onClick={() => rescore.run()}>Score now</button>
  );
  const remedy = !rescoring
    ? "A running worker scores the book daily, and within a minute of a change in prices."
    : rescoring.done === 0
      ? "Scoring is waiting for a worker."
      : `Scoring is under way: ${number(rescoring.done)} of ${number(rescoring.total)}.`;
  return (
    <>
      <Notice tone="warn" action={action}>
        <strong>{fault(freshness)}</strong> {remedy}
      </Notice>
      <Failed failure={rescore.failure} />
    </>
  );
}

function fault({ scored, unscored, withOldPrices, ofAnotherDay, asOf }: Freshness["freshness"]): string {
  if (scored === 0) return "The book has not been scored yet.";
  if (withOldPrices > 0) return "These figures are out of date: the model or plan has changed.";
  if (ofAnotherDay > 0) return `These figures are not today's: they are for ${day(asOf)}.`;
  return `These figures leave out ${counted(unscored, "new vehicle")}.`;
}
