import { Graph, layout } from "@dagrejs/dagre";

export const BOX = { width: 124, height: 66 };

export interface EventKind {
  name: string;
  leadsTo: string[];
}

interface Link {
  from: string;
  to: string;
}

interface Point {
  x: number;
  y: number;
}

export interface GraphLayout {
  width: number;
  height: number;
  /** By their middles, in reading order. */
  boxes: (Point & { name: string })[];
  arrows: (Link & { path: string; isShortcut: boolean })[];
  /** The events that neither follow nor lead to another. */
  unconnected: string[];
}

/** A smooth line that is level at each of its points. */
function curveThrough(points: Point[]): string {
  const segments = points.map(({ x, y }, index) => {
    const previous = points[index - 1];
    if (!previous) return `M${x},${y}`;
    const middle = (previous.x + x) / 2;
    return `C${middle},${previous.y} ${middle},${y} ${x},${y}`;
  });
  return segments.join(" ");
}

/** The middle of the side of a box that faces another point. */
function sideFacing(box: Point, other: Point): Point {
  return { x: box.x + (Math.sign(other.x - box.x) * BOX.width) / 2, y: box.y };
}

function isImplied({ from, to }: Link, others: Link[]): boolean {
  const reached = new Set([from]);
  for (const name of reached) {
    for (const link of others) if (link.from === name) reached.add(link.to);
  }
  return reached.has(to);
}

/** Leaves out each link whose ends a longer chain joins too. With them all, it would be a tangle. */
function withoutShortcuts(links: Link[]): Link[] {
  return links.reduce((kept, link) => {
    const others = kept.filter((other) => other !== link);
    return isImplied(link, others) ? others : kept;
  }, links);
}

/** Sets the events in columns, so that each leads to those on its right. */
export function layOutGraph(kinds: EventKind[]): GraphLayout {
  const links = kinds.flatMap(({ name: from, leadsTo }) =>
    leadsTo.filter((to) => to !== from).map((to) => ({ from, to })),
  );
  const graph = new Graph();
  graph.setGraph({ rankdir: "LR", nodesep: 10, edgesep: 4, ranksep: 40 });
  for (const { from, to } of withoutShortcuts(links)) {
    graph
      .setNode(from, { ...BOX })
      .setNode(to, { ...BOX })
      .setEdge(from, to, {});
  }
  layout(graph);

  const middleOf = (name: string): Point => ({ x: graph.node(name).x, y: graph.node(name).y });
  const boxes = graph.nodes().map((name) => ({ name, ...middleOf(name) }));
  const arrows = links.map(({ from, to }) => {
    const [start, end] = [middleOf(from), middleOf(to)];
    // A route has a point in each gap and in each column. Those in the columns avoid the boxes.
    const route: Point[] = graph.edge(from, to)?.points.slice(1, -1) ?? [];
    const lanes = route
      .filter((_, index) => index % 2 === 1)
      .flatMap((lane) => [sideFacing(lane, start), sideFacing(lane, end)]);
    const path = curveThrough([sideFacing(start, end), ...lanes, sideFacing(end, start)]);
    return { from, to, path, isShortcut: !graph.hasEdge(from, to) };
  });
  return {
    width: graph.graph().width,
    height: graph.graph().height,
    boxes: boxes.sort((one, other) => one.x - other.x || one.y - other.y),
    arrows,
    unconnected: kinds.map(({ name }) => name).filter((name) => !graph.hasNode(name)),
  };
}
