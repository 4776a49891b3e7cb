import type { TadaDocumentNode } from "gql.tada";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { failureOf, request, type Failure } from "./api.js";
import { SharedValue, useShared } from "./shared-value.js";

export interface Query<Data> {
  /** The last answer, which stays while the next is on its way. */
  data?: Data;
  failure?: Failure;
  /** `data`, if any, answers other variables. */
  isLoading: boolean;
  reload: () => void;
}

const changes = new SharedValue(0);

/** Makes every query on the page ask again. */
export function refreshAll(): void {
  changes.set(changes.value + 1);
}

export function useQuery<Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
): Query<Data> {
  const key = JSON.stringify(variables);
  const [answer, setAnswer] = useState<{ key?: string; data?: Data; failure?: Failure }>({});
  const [reloads, setReloads] = useState(0);
  useLayoutEffect(() => {
    const stopper = new AbortController();
    void request(document, variables, stopper.signal)
      .then(
        (data) => ({ data }),
        (error: unknown) => ({ failure: failureOf(error) }),
      )
      .then((outcome) => stopper.signal.aborted || setAnswer({ key, ...outcome }));
    return () => stopper.abort();
  }, [document, key, reloads, useShared(changes)]);

  const isLoading = answer.key !== key;
  const reload = (): void => {
    if (answer.failure) setAnswer({});
    setReloads((count) => count + 1);
  };
  return { data: answer.data, failure: isLoading ? undefined : answer.failure, isLoading, reload };
}

/** Asks again this long after each answer, unless it is null. */
export function usePolling({ data, reload }: Query<unknown>, afterMs: number | null): void {
  useEffect(() => {
    const timer = data && afterMs !== null ? setTimeout(reload, afterMs) : undefined;
    return () => clearTimeout(timer);
  }, [data, afterMs]);
}

export interface Action<Input extends unknown[], Result> {
  run: (...input: Input) => void;
  result?: Result;
  failure?: Failure;
  isRunning: boolean;
}

/** Work that a person starts: a mutation, or a query too heavy to ask unbidden. The page is refreshed after it. */
export function useAction<Input extends unknown[], Result>(
  work: (...input: Input) => Promise<Result>,
): Action<Input, Result> {
  const [state, setState] = useState<Omit<Action<Input, Result>, "run">>({ isRunning: false });
  const run = (...input: Input): void => {
    if (state.isRunning) return;
    setState({ isRunning: true });
    void work(...input)
      .then(
        (result) => setState({ result, isRunning: false }),
        (error: unknown) => setState({ failure: failureOf(error), isRunning: false }),
      )
      .then(refreshAll);
  };
  return { ...state, run };
}

/** The value, once it has stopped changing for a moment. */
export function useSettled<Value extends string | number>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), 200);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
