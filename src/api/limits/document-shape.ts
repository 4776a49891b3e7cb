import {
  GraphQLError,
  Kind,
  parse,
  type DocumentNode,
  type FragmentDefinitionNode,
  type SelectionSetNode,
} from "graphql";
import { LRUCache } from "lru-cache";
import { pastLimit } from "../refusal.js";

export const MOST_TOKENS = 50_000;
const MOST = { characters: 500_000, depth: 20, aliases: 100, fields: 2_000, spreads: 300, repeats: 100 };
/** Validation compares each repeat of a field with every other, and their arguments too. */
const REPEATS_WITH_ARGUMENTS = 10;

const passed = new LRUCache<string, true>({ max: 2_000, maxSize: 4e6, sizeCalculation: (_, text) => text.length + 1 });

/** Before validation, whose time grows with the square of some of these. What does not parse is left for Apollo to say. */
export function refuseOversized(text: string): void {
  if (text.length > MOST.characters)
    throw pastLimit("A document's characters may be", MOST.characters, "send its data as variables");
  if (passed.get(text)) return;
  try {
    new Shape(parse(text, { maxTokens: MOST_TOKENS, noLocation: true })).check();
    passed.set(text, true);
  } catch (error) {
    if (error instanceof RangeError) throw pastLimit("A document's depth may be", MOST.depth, "nest less");
    const isSyntax = error instanceof GraphQLError && error.message.startsWith("Syntax Error");
    if (!isSyntax) throw error;
    if (error.message.includes(`${MOST_TOKENS} tokens`))
      throw pastLimit("A document's tokens may be", MOST_TOKENS, "send its data as variables");
  }
}

export function fragmentsOf({ definitions }: DocumentNode): Map<string, FragmentDefinitionNode> {
  return new Map(
    definitions.flatMap((each) => (each.kind === Kind.FRAGMENT_DEFINITION ? [[each.name.value, each]] : [])),
  );
}

/** Counts a document with its fragments written out, and stops at the first limit. */
class Shape {
  private readonly counts = { aliases: 0, fields: 0, spreads: 0 };
  private readonly repeats = new Map<string, number>();
  private readonly fragments: Map<string, FragmentDefinitionNode>;
  private readonly seen = new Set<SelectionSetNode>();
  private readonly open = new Set<SelectionSetNode>();

  constructor(private readonly document: DocumentNode) {
    this.fragments = fragmentsOf(document);
  }

  check(): void {
    // Fragments that nothing uses are validated too.
    for (const kind of [Kind.OPERATION_DEFINITION, Kind.FRAGMENT_DEFINITION]) {
      this.document.definitions.forEach((definition, index) => {
        if (definition.kind === kind && "selectionSet" in definition && !this.seen.has(definition.selectionSet))
          this.walk(definition.selectionSet, String(index), 1);
      });
    }
  }

  private walk(set: SelectionSetNode | undefined, path: string, depth: number): void {
    // An unknown fragment, or a cycle of them, is for validation to name.
    if (!set || this.open.has(set)) return;
    if (depth > MOST.depth) throw pastLimit("A document's depth may be", MOST.depth, "nest less");
    this.seen.add(set);
    this.open.add(set);
    for (const selection of set.selections) {
      if (selection.kind === Kind.FIELD) {
        this.count("fields");
        if (selection.alias) this.count("aliases");
        const place = `${path}.${(selection.alias ?? selection.name).value}`;
        this.countRepeat(place, selection.arguments?.length ? REPEATS_WITH_ARGUMENTS : 1);
        this.walk(selection.selectionSet, place, depth + 1);
      } else {
        this.count("spreads");
        const fragment = selection.kind === Kind.FRAGMENT_SPREAD ? this.fragments.get(selection.name.value) : selection;
        this.walk(fragment?.selectionSet, path, depth);
      }
    }
    this.open.delete(set);
  }

  private count(what: keyof Shape["counts"]): void {
    if (++this.counts[what] > MOST[what])
      throw pastLimit(`A document's ${what} may be`, MOST[what], "split it, or use a field that takes a list");
  }

  private countRepeat(place: string, weight: number): void {
    const repeats = (this.repeats.get(place) ?? 0) + weight;
    if (repeats > MOST.repeats)
      throw pastLimit("A field's repeats in one place may be", MOST.repeats / weight, "ask for it once");
    this.repeats.set(place, repeats);
  }
}
