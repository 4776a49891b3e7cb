import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { money, number, percent } from "../format.js";
import { useQuery, useSettled } from "../hooks.js";
import { keysOf, ROADS, SLOTS } from "../names.js";
import { graphql, type EnumOf } from "../schema.js";
import { Field, Select } from "../ui/controls.js";
import { Card, Stat, Stats } from "../ui/layout.js";
import { Empty, Loaded, Notice } from "../ui/states.js";
import { found, type Subject } from "./subject.js";

const WHAT_IF = graphql(`
  query WhatIf($id: ID!, $asOf: Date!, $change: DrivingChangeInput!) {
    vehicle(id: $id) {
      whatIf(asOf: $asOf, changes: [$change]) {
        note
        risk {
          __typename
          ... on RiskAssessment {
            probability
          }
          ... on Problem {
            message
          }
        }
        premiumAdjustment {
          factor
          premium
        }
      }
    }
  }
`);

interface Now {
  probability: number;
  factor: string;
  premium: string | null;
}

export function WhatIf({ now, ...subject }: Subject & { now: Now | null }): VNode {
  return (
    <Card half title="What if" lead="Had every past day been driven otherwise.">
      {now ? <Experiment {...subject} now={now} /> : <Empty title="Only a rated vehicle has a what-if" />}
    </Card>
  );
}

function Experiment({ id, asOf, now }: Subject & { now: Now }): VNode {
  const [slot, setSlot] = useState<EnumOf<"Slot"> | "">("");
  const [road, setRoad] = useState<EnumOf<"RoadType"> | "">("");
  const [driving, setDriving] = useState(1);
  const [speeding, setSpeeding] = useState(1);
  const change = {
    slot: slot || null,
    roadType: road || null,
    driving: useSettled(driving),
    speeding: useSettled(speeding),
  };
  const query = useQuery(WHAT_IF, { id, asOf, change });
  const slots = keysOf(SLOTS).map((each) => [each, `${SLOTS[each].name}, ${SLOTS[each].hours}`] as const);
  return (
    <>
      <div class="fields">
        <Select label="When" value={slot} onChange={setSlot} options={[["", "All day"], ...slots]} />
        <Select
          label="Where"
          value={road}
          onChange={setRoad}
          options={[["", "Every road"], ...keysOf(ROADS).map((each) => [each, ROADS[each]] as const)]}
        />
        <Multiplier name="Driving" value={driving} onChange={setDriving} />
        <Multiplier name="Speeding" value={speeding} onChange={setSpeeding} />
      </div>
      <div aria-live="polite">
        <Loaded query={query}>
          {(data) => {
            const { risk, premiumAdjustment, note } = found(data).whatIf;
            const caveat = risk.__typename === "Problem" ? risk.message : note;
            return (
              <>
                <Stats>
                  <Stat name="Risk" note={`Now ${percent(now.probability)}`}>
                    {percent(risk.__typename === "Problem" ? null : risk.probability)}
                  </Stat>
                  <Stat name="Factor" note={`Now ${number(now.factor, 4)}`}>
                    {number(premiumAdjustment.factor, 4)}
                  </Stat>
                  <Stat name="Premium" note={`Now ${money(now.premium)}`}>
                    {money(premiumAdjustment.premium)}
                  </Stat>
                </Stats>
                {caveat && <Notice tone="plain">{caveat}</Notice>}
              </>
            );
          }}
        </Loaded>
      </div>
    </>
  );
}

function Multiplier({
  name,
  value,
  onChange,
}: {
  name: string;
  value: number;
  onChange: (value: number) => void;
}): VNode {
  const amount =
    value === 1
      ? "as it is"
      : value === 0
        ? "none"
        : `${percent(Math.abs(value - 1), 0)} ${value < 1 ? "less" : "more"}`;
  return (
    <Field
      label={
        <>
          {name}: <strong>{amount}</strong>
        </>
      }
    >
      <input
        type="range"
        min={0}
        max={2}
        step={0.1}
        value={value}
        aria-valuetext={amount}
        onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
      />
    </Field>
  );
}
