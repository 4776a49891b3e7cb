import type { ComponentChildren, VNode } from "preact";
import { DriverPage } from "./driver/page.js";
import { words } from "./format.js";
import { useQuery } from "./hooks.js";
import { ModelPage } from "./models/model-page.js";
import { ModelsPage } from "./models/page.js";
import { PlansPage } from "./plans/page.js";
import { PlanPage } from "./plans/plan-page.js";
import { PortfolioPage } from "./portfolio/page.js";
import { linkTo, route } from "./router.js";
import { graphql } from "./schema.js";
import { Roles, session, signOut, type Role } from "./session.js";
import { SeverityPage } from "./severity/page.js";
import { useShared } from "./shared-value.js";
import { SignIn } from "./sign-in.js";
import { DeadEnd } from "./ui/layout.js";
import { Loaded } from "./ui/states.js";
import { VehiclePage } from "./vehicle/page.js";

const VIEWER = graphql(`
  query Viewer {
    viewer {
      subject
      roles
    }
  }
`);

const SECTIONS = ["portfolio", "severity", "models", "plans"];
const STAFF: Role[] = ["PRICING", "UNDERWRITER", "ADMIN"];

export function App(): VNode {
  const { token, wasRefused } = useShared(session);
  if (token) return <SignedIn key={token} />;
  return (
    <Frame>
      <SignIn wasRefused={wasRefused} />
    </Frame>
  );
}

function SignedIn(): VNode {
  const query = useQuery(VIEWER, {});
  const { path } = useShared(route);
  const roles = query.data?.viewer.roles ?? [];
  const isStaff = roles.some((role) => STAFF.includes(role));
  const [section = isStaff ? "portfolio" : "driver", id] = path;

  const bar = (
    <>
      {isStaff && <Sections current={section === "vehicles" ? "portfolio" : section} />}
      <div class="account">
        {!roles.includes("CUSTOMER") && <span>{roles.map(words).join(", ")}</span>}
        <button class="link" onClick={() => signOut()}>
          Sign out
        </button>
      </div>
    </>
  );
  return (
    <Frame bar={bar} isNarrow={roles.includes("CUSTOMER")}>
      <Roles.Provider value={roles}>
        <Loaded query={query}>{() => <div key={linkTo(...path)}>{pageFor(roles, isStaff, section, id)}</div>}</Loaded>
      </Roles.Provider>
    </Frame>
  );
}

function pageFor(roles: Role[], isStaff: boolean, section: string, id: string | undefined): VNode {
  if (roles.includes("CUSTOMER")) {
    if (section === "driver") return <DriverPage id={id} />;
    return (
      <DeadEnd title="This page is for the insurer's staff" back="driver">
        Your sign-in opens your own driving.
      </DeadEnd>
    );
  }
  if (!isStaff) {
    return (
      <DeadEnd title="This token cannot open the console">
        It needs the role of pricing, underwriter, admin or customer. Sign out, and sign in with such a token.
      </DeadEnd>
    );
  }
  if (section === "portfolio") return <PortfolioPage />;
  if (section === "vehicles" && id) return <VehiclePage id={id} />;
  if (section === "severity") return <SeverityPage />;
  if (section === "models") return id ? <ModelPage version={id} /> : <ModelsPage />;
  if (section === "plans") return id ? <PlanPage id={id} /> : <PlansPage />;
  if (section === "driver")
    return (
      <DeadEnd title="This page is for drivers" back="portfolio">
        It shows positions, and needs the customer's own token.
      </DeadEnd>
    );
  return (
    <DeadEnd title="There is no such page" back="portfolio">
      Check the address.
    </DeadEnd>
  );
}

function Sections({ current }: { current: string }): VNode {
  return (
    <nav aria-label="Sections">
      {SECTIONS.map((name) => (
        <a href={linkTo(name)} aria-current={name === current ? "page" : undefined}>
          {words(name)}
        </a>
      ))}
    </nav>
  );
}

function Frame(props: { bar?: VNode; isNarrow?: boolean; children: ComponentChildren }): VNode {
  return (
    <div class={props.isNarrow ? "narrow" : undefined}>
      <header class="bar">
        <div>
          <span class="brand">
            <img src="console/icon.svg" alt="" width={24} height={24} />
            telerisk
          </span>
          {props.bar}
        </div>
      </header>
      <main>{props.children}</main>
    </div>
  );
}
