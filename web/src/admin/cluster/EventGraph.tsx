import "./EventGraph.css";
import { type CSSProperties, useId, useMemo } from "react";
import { formatFigure, formatRate } from "./figures";
import { BOX, type EventKind, layOutGraph } from "./graphLayout";
import { inWords } from "./names";

interface EventGraphProps {
  kinds: EventKind[];
  loadOf: (event: string) => { depth: number; rate: number };
  selected: string | undefined;
  onSelect: (event: string) => void;
}

const percent = (part: number, whole: number) => `${(100 * part) / whole}%`;

/** Buttons over a drawing of arrows. Both stretch sideways, and their text keeps its size. */
export function EventGraph({ kinds, loadOf, selected, onSelect }: EventGraphProps) {
  const { width, height, boxes, arrows, unconnected } = useMemo(() => layOutGraph(kinds), [kinds]);
  const tipId = useId();

  function box(name: string, style?: CSSProperties) {
    const { depth, rate } = loadOf(name);
    return (
      <button
        key={name}
        type="button"
        className="event-box"
        style={style}
        data-working={rate > 0}
        aria-pressed={name === selected}
        onClick={() => onSelect(name)}
      >
        <span>{inWords(name.replace(/Requested$/, ""))}</span>
        <small data-waiting={depth > 0}>
          {formatFigure(depth)}
          <span className="visually-hidden"> waiting</span> · {formatRate(rate)}
        </small>
      </button>
    );
  }

  return (
    <div className="card event-graph" style={{ "--box-height": `${BOX.height}px` }}>
      <div
        className="event-boxes event-drawing"
        style={{ "--height": `${height}px`, "--width": `${width}px` }}
      >
        <svg viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none" aria-hidden="true">
          <marker id={tipId} orient="auto" markerUnits="userSpaceOnUse" overflow="visible">
            <polygon points="0,0 -6,-3 -6,3" />
          </marker>
          {arrows.map(({ from, to, path, isShortcut }) => (
            <path
              key={from + to}
              d={path}
              data-shortcut={isShortcut}
              markerEnd={`url(#${tipId})`}
              data-selected={from === selected || to === selected}
              data-working={loadOf(from).rate > 0 && loadOf(to).rate > 0}
            />
          ))}
        </svg>
        {boxes.map(({ name, x, y }) =>
          box(name, {
            left: percent(x - BOX.width / 2, width),
            top: y - BOX.height / 2,
            "--box-width": percent(BOX.width, width),
          }),
        )}
      </div>
      <div className="event-boxes">{unconnected.map((name) => box(name))}</div>
    </div>
  );
}
