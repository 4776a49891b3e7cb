import type { ComponentChildren, VNode } from "preact";
import { useErrorBoundary, useId, useLayoutEffect, useRef } from "preact/hooks";
import { failureOf } from "../api.js";
import { words } from "../format.js";
import { linkTo } from "../router.js";
import { Failed } from "./states.js";

interface Section {
  title?: string;
  lead?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

/** Its heading takes the focus, as the top of a newly loaded page would. */
export function Page({ title, lead, actions, back, children }: Section & { title: string; back?: string }): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    document.title = `${title} · telerisk`;
    heading.current!.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [title]);
  return (
    <>
      <div class="heading">
        <div>
          {back && (
            <a class="back" href={linkTo(back)}>
              {words(back)}
            </a>
          )}
          <h1 ref={heading} tabindex={-1}>
            {title}
          </h1>
          {lead && <p class="lead">{lead}</p>}
        </div>
        {actions && <div class="actions">{actions}</div>}
      </div>
      <div class="cards">{children}</div>
    </>
  );
}

export function DeadEnd({
  title,
  back,
  children,
}: {
  title: string;
  back?: string;
  children: ComponentChildren;
}): VNode {
  return (
    <div class="solitary">
      <Page title={title} lead={children}>
        {back && (
          <p>
            <a href={linkTo(back)}>{back === "driver" ? "Go to your driving" : `Go to the ${back}`}</a>
          </p>
        )}
      </Page>
    </div>
  );
}

/** `half` lets two stand side by side on a wide screen. A fault in drawing one card spares the others. */
export function Card({ title, lead, actions, half, children }: Section & { half?: boolean }): VNode {
  const id = useId();
  const [error, retry] = useErrorBoundary() as [unknown, () => void];
  return (
    <section class={half ? "card half" : "card"} aria-labelledby={title && id}>
      {title && (
        <div class="heading">
          <div>
            <h2 id={id}>{title}</h2>
            {lead && <p class="lead">{lead}</p>}
          </div>
          {actions && <div class="actions">{actions}</div>}
        </div>
      )}
      {error ? <Failed failure={failureOf(error)} retry={retry} /> : children}
    </section>
  );
}

export function Stats({ children }: { children: ComponentChildren }): VNode {
  return <dl class="stats">{children}</dl>;
}

export function Stat({ name, note, children }: { name: string; note?: string; children: ComponentChildren }): VNode {
  return (
    <div>
      <dt>{name}</dt>
      <dd>
        <strong>{children}</strong>
        {note && <small>{note}</small>}
      </dd>
    </div>
  );
}

export type Fact = [name: string, value: ComponentChildren, note?: string];

/** With `summed`, the last is what the others lead to. */
export function Facts({ facts, summed }: { facts: Fact[]; summed?: boolean }): VNode {
  return (
    <dl class={summed ? "facts summed" : "facts"}>
      {facts.map(([name, value, note]) => (
        <div>
          <dt>
            {name}
            {note && <small>{note}</small>}
          </dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
