import type { VNode } from "preact";
import { signIn } from "./session.js";
import { Field, Form } from "./ui/controls.js";
import { Card, Page } from "./ui/layout.js";
import { Notice } from "./ui/states.js";

export function SignIn({ wasRefused }: { wasRefused: boolean }): VNode {
  return (
    <div class="solitary">
      <Page title="Sign in">
        <Card>
          {wasRefused && (
            <Notice tone="bad">That token has expired, or is not valid here. Sign in with a new one.</Notice>
          )}
          <Form onSubmit={(read) => signIn(read("token"))}>
            <Field label="Token" hint="It stays in this tab, and is sent only to this server.">
              <input name="token" type="password" required autocomplete="off" />
            </Field>
            <button class="primary">Sign in</button>
          </Form>
          <p class="note">
            Use one from your identity provider, or make one with <code>telerisk token --role underwriter</code>.
          </p>
        </Card>
      </Page>
    </div>
  );
}
