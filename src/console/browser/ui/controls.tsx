import type { ComponentChildren, VNode } from "preact";
import { useId, useRef } from "preact/hooks";
import type { Action } from "../hooks.js";

export function Field(props: { label: ComponentChildren; hint?: string; children: ComponentChildren }): VNode {
  return (
    <label class="field">
      <span>{props.label}</span>
      {props.children}
      {props.hint && <small>{props.hint}</small>}
    </label>
  );
}

interface Choice<Value> {
  label: string;
  value: Value;
  options: (readonly [value: Value, text: string])[];
  onChange: (value: Value) => void;
}

export function Select<Value extends string>({ label, value, options, onChange }: Choice<Value>): VNode {
  const id = useId();
  return (
    <div class={value ? "field chosen" : "field"}>
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value as Value)}>
        {options.map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** `read` gives a control's text by its name. */
export function Form(props: {
  onSubmit: (read: (name: string) => string) => void;
  children: ComponentChildren;
}): VNode {
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const values = new FormData(event.currentTarget);
        props.onSubmit((name) => ((values.get(name) as string | null) ?? "").trim());
      }}
    >
      {props.children}
    </form>
  );
}

interface Confirming {
  label: string;
  question: string;
  action: Action<[], unknown>;
  primary?: boolean;
  /** What will follow. */
  children: ComponentChildren;
}

/** A button for what changes prices, which asks first. */
export function Confirm({ label, question, action, primary, children }: Confirming): VNode {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  const confirm = (): void => {
    dialog.current!.close();
    action.run();
  };
  return (
    <>
      <button
        class={primary ? "primary" : undefined}
        aria-disabled={action.isRunning}
        onClick={() => action.isRunning || dialog.current!.showModal()}
      >
        {action.isRunning ? "Working…" : label}
      </button>
      <dialog ref={dialog} aria-labelledby={id}>
        <h2 id={id}>{question}</h2>
        <p>{children}</p>
        <div class="actions">
          <button onClick={() => dialog.current!.close()}>Cancel</button>
          <button class="primary" onClick={confirm}>
            {label}
          </button>
        </div>
      </dialog>
    </>
  );
}
