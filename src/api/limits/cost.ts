// What an operation may cost, in plain fields, from the schema's shape alone. A field that does more work than its
// shape shows declares it: `@Query(() => Type, { complexity: 1_000 })`.
import * as gql from "graphql";
import { fragmentsOf } from "./document-shape.js";
import { sizeOf, type Variables } from "./field-size.js";

/** The `complexity` of a field that rates every vehicle. */
export const WHOLE_BOOK = 100_000;
/** A field with arguments looks something up, and one that gives a union usually runs a model. */
const [LOOKUP, MODEL] = [20, 50];
const USUAL_LIST = 10;

/** `page` is how many items the connection above was asked for. */
type Cost = (variables: Variables, page?: number) => number;

/** Does the work on a valid document once, and leaves only the sizes that variables give. */
export function costOf(
  schema: gql.GraphQLSchema,
  document: gql.DocumentNode,
  operation: gql.OperationDefinitionNode,
): Cost {
  const fragments = fragmentsOf(document);

  function ofSelections({ selections }: gql.SelectionSetNode, parent: gql.GraphQLNamedType): Cost {
    const parts = selections.map((selection) => {
      if (selection.kind === gql.Kind.FIELD) return ofField(selection, parent);
      const { selectionSet, typeCondition } =
        selection.kind === gql.Kind.FRAGMENT_SPREAD ? fragments.get(selection.name.value)! : selection;
      return ofSelections(selectionSet, typeCondition ? schema.getType(typeCondition.name.value)! : parent);
    });
    return (variables, page) => parts.reduce((total, part) => total + part(variables, page), 0);
  }

  function ofField(node: gql.FieldNode, parent: gql.GraphQLNamedType): Cost {
    const field = fieldNamed(node.name.value, parent);
    const type = gql.getNamedType(field.type);
    const own =
      (field.extensions.complexity as number | undefined) ??
      (gql.isUnionType(type) ? MODEL : field.args.length > 0 ? LOOKUP : 1);
    const isList = gql.isListType(gql.getNullableType(field.type));
    const ofItem = node.selectionSet ? ofSelections(node.selectionSet, type) : () => Number(isList);
    const size = sizeOf(field, node);
    return (variables, page) => {
      const { items, inputs } = size(variables);
      return own + inputs + (isList ? (items ?? page ?? USUAL_LIST) * ofItem(variables) : ofItem(variables, items));
    };
  }

  const root = schema.getRootType(operation.operation);
  const cost = root ? ofSelections(operation.selectionSet, root) : () => 0;
  const defaults = (operation.variableDefinitions ?? []).flatMap(({ variable, defaultValue }) =>
    defaultValue ? [[variable.name.value, gql.valueFromASTUntyped(defaultValue)] as const] : [],
  );
  return defaults.length === 0 ? cost : (variables) => cost({ ...Object.fromEntries(defaults), ...variables });
}

function fieldNamed(name: string, parent: gql.GraphQLNamedType): gql.GraphQLField<unknown, unknown> {
  const meta = [gql.TypeNameMetaFieldDef, gql.SchemaMetaFieldDef, gql.TypeMetaFieldDef].find(
    (each) => each.name === name,
  );
  return meta ?? (parent as gql.GraphQLObjectType).getFields()[name];
}
