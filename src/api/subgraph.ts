import {
  Kind,
  lexicographicSortSchema,
  parse,
  print,
  printSchema,
  visit,
  type ConstDirectiveNode,
  type GraphQLSchema,
  type ObjectTypeDefinitionNode,
} from "graphql";

const LINK = 'extend schema @link(url: "https://specs.apollo.dev/federation/v2.3", import: ["@key", "@shareable"])';
const DIRECTIVES: Record<string, string> = {
  Vehicle: '@key(fields: "id")',
  // Value types that other subgraphs are likely to have too.
  PageInfo: "@shareable",
  Position: "@shareable",
  Problem: "@shareable",
};

/** The schema as Apollo Federation 2 wants it: with its directives, and without the fields that serve the router. */
export function subgraphText(schema: GraphQLSchema): string {
  const document = visit(parse(printSchema(lexicographicSortSchema(schema)), { noLocation: true }), {
    enter(node) {
      if (node.kind.endsWith("Definition") && "name" in node && node.name?.value.startsWith("_")) return null;
      if (node.kind !== Kind.OBJECT_TYPE_DEFINITION || !Object.hasOwn(DIRECTIVES, node.name.value)) return undefined;
      return { ...node, directives: directivesIn(DIRECTIVES[node.name.value]) };
    },
  });
  return `${LINK}\n\n${print(document)}\n`;
}

function directivesIn(text: string): readonly ConstDirectiveNode[] | undefined {
  return (parse(`type T ${text}`).definitions[0] as ObjectTypeDefinitionNode).directives;
}
