import { Graph, layout } from "@dagrejs/dagre";

export const BOX = { width: 124, height: 58 };

export interface EventKind {
  name: string;
  leadsTo: string[];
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
  arrows: { from: string; to: string; path: string }[];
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

/** Sets the events in columns, so that each leads to those on its right. */
export function layOutGraph(kinds: EventKind[]): GraphLayout {
  const graph = new Graph();
  graph.setGraph({ rankdir: "LR", nodesep: 10, edgesep: 4, ranksep: 40 });
  for (const { name, leadsTo } of kinds) {
    for (const next of leadsTo.filter((other) => other !== name)) {
      graph.setNode(name, { ...BOX }).setNode(next, { ...BOX });
      graph.setEdge(name, next, {});
    }
  }
  layout(graph);

  const middleOf = (name: string): Point => ({ x: graph.node(name).x, y: graph.node(name).y });
  const boxes = graph.nodes().map((name) => ({ name, ...middleOf(name) }));
  const arrows = graph.edges().map(({ v: from, w: to }) => {
    const [start, end] = [middleOf(from), middleOf(to)];
    // The route has a point in each gap and in each column. Those in the columns avoid the boxes.
    const route: Point[] = graph.edge(from, to).points.slice(1, -1);
    const lanes = route
      .filter((_, index) => index % 2 === 1)
      .flatMap((lane) => [sideFacing(lane, start), sideFacing(lane, end)]);
    const path = curveThrough([sideFacing(start, end), ...lanes, sideFacing(end, start)]);
    return { from, to, path };
  });
  return {
    width: graph.graph().width,
    height: graph.graph().height,
    boxes: boxes.sort((one, other) => one.x - other.x || one.y - other.y),
    arrows,
    unconnected: kinds.map(({ name }) => name).filter((name) => !graph.hasNode(name)),
  };
}
