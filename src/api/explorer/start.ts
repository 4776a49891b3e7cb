// Runs in the browser, after the scripts that define these.
declare const React: { createElement(component: unknown, props: object): unknown };
declare const ReactDOM: { createRoot(element: Element): { render(node: unknown): void } };
declare const GraphiQL: { createFetcher(options: { url: string; enableIncrementalDelivery: boolean }): unknown };

// A token comes in the fragment, which is sent to no server, and is then taken out of the history.
const token = new URLSearchParams(location.hash.slice(1)).get("token") ?? "PASTE A TOKEN HERE";
history.replaceState(null, "", location.pathname);

const defaultQuery = `{
  vehicles(first: 3) {
    nodes {
      id
      risk {
        ... on RiskAssessment { probability attributions(first: 3) { label logOdds } }
        ... on Problem { code message }
      }
      premiumAdjustment { factor premium }
    }
  }
}`;

ReactDOM.createRoot(document.getElementById("explorer")!).render(
  React.createElement(GraphiQL, {
    fetcher: GraphiQL.createFetcher({ url: "graphql", enableIncrementalDelivery: false }),
    headers: JSON.stringify({ Authorization: `Bearer ${token}` }, null, 2),
    defaultEditorToolsVisibility: "headers",
    defaultQuery,
  }),
);
