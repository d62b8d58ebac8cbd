import type { Step } from "../api/jobs";

/** The id of the pipeline itself, which is the parent of the top-level steps. */
export const ROOT = "";

export interface Edge {
  from: string;
  to: string;
}

/** A job's steps as a tree of composites. A step's own name may hold a slash, so ids are opaque. */
export class StepTree {
  private readonly byId: Map<string, Step>;
  private readonly parts = new Map<string, Step[]>();
  private readonly edges = new Map<string, Map<string, Edge>>();

  constructor(readonly steps: Step[]) {
    this.byId = new Map(steps.map((step) => [step.id, step]));
    for (const step of steps) {
      const siblings = this.parts.get(step.parent) ?? [];
      siblings.push(step);
      this.parts.set(step.parent, siblings);
      for (const input of step.inputs.filter((id) => this.byId.has(id))) {
        this.addEdge(input, step.id);
      }
    }
  }

  get(id: string): Step | undefined {
    return this.byId.get(id);
  }

  partsOf(id: string): Step[] {
    return this.parts.get(id) ?? [];
  }

  /** The flows between the direct parts of a composite, those of deeper steps folded into them. */
  edgesIn(id: string): Edge[] {
    return [...(this.edges.get(id)?.values() ?? [])];
  }

  /** The ids from a top-level step down to this one. Empty for a step that the job lacks. */
  pathTo(id: string): string[] {
    const step = id === ROOT ? undefined : this.get(id);
    return step ? [...this.pathTo(step.parent), id] : [];
  }

  isWithin(id: string, outer: string): boolean {
    return id === outer || this.pathTo(id).includes(outer);
  }

  /** The step that stands for this one on screen: itself, or its outermost collapsed composite. */
  shownAs(id: string, expanded: ReadonlySet<string>): string {
    return this.pathTo(id).find((outer) => !expanded.has(outer)) ?? id;
  }

  private addEdge(producer: string, consumer: string) {
    const source = this.pathTo(producer);
    const target = this.pathTo(consumer);
    const fork = source.findIndex((id, depth) => id !== target[depth]);
    const from = source[fork];
    const to = target[fork];
    if (from !== undefined && to !== undefined) {
      const owner = source[fork - 1] ?? ROOT;
      const edges = this.edges.get(owner) ?? new Map<string, Edge>();
      this.edges.set(owner, edges.set(JSON.stringify([from, to]), { from, to }));
    }
  }
}
