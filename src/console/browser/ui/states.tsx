import type { ComponentChildren, VNode } from "preact";
import type { Failure } from "../api.js";
import type { Query } from "../hooks.js";

export type Tone = "good" | "warn" | "bad" | "plain";

interface Loading<Data> {
  query: Query<Data>;
  /** Its children join the page's grid. */
  flat?: boolean;
  children: (data: Data) => ComponentChildren;
}

/** A query's answer, or else that it is loading, forbidden or failed. */
export function Loaded<Data>({ query, flat, children }: Loading<Data>): VNode {
  if (query.failure) return <Failed failure={query.failure} retry={query.reload} />;
  if (!query.data) return <Waiting>Loading…</Waiting>;
  return (
    <div class={flat ? "cards" : "stack"} aria-busy={query.isLoading}>
      {children(query.data)}
    </div>
  );
}

export function Waiting({ children }: { children: ComponentChildren }): VNode {
  return (
    <p class="waiting" role="status">
      {children}
    </p>
  );
}

export function Failed({ failure, retry }: { failure: Failure | undefined; retry?: () => void }): VNode | null {
  if (!failure) return null;
  if (failure.code === "FORBIDDEN") {
    const roles = /roles: (.*)\.$/.exec(failure.message)?.[1];
    return (
      <Empty title="Your role may not see this">
        {roles ? `It needs one of these roles: ${roles}.` : failure.message}
      </Empty>
    );
  }
  return (
    <Notice tone="bad" action={retry && <button onClick={retry}>Try again</button>}>
      {failure.message}
    </Notice>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Notice(props: { tone: Tone; action?: ComponentChildren; children: ComponentChildren }): VNode {
  return (
    <div class={`notice ${props.tone}`} role={props.tone === "bad" ? "alert" : "status"}>
      <div>{props.children}</div>
      {props.action}
    </div>
  );
}

export function Tag({ tone = "plain", children }: { tone?: Tone; children: ComponentChildren }): VNode {
  return <span class={`tag ${tone}`}>{children}</span>;
}

/** Figures from a simulated model say nothing of real drivers, so every page that shows them says so. */
export function Simulated({ when }: { when: boolean | undefined }): VNode | null {
  return when ? <Tag tone="warn">Simulated data</Tag> : null;
}
