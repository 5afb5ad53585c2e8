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

  function box(name: string, style: CSSProperties) {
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
    <div className="card event-graph">
      <div className="event-drawing" style={{ height, minWidth: width * 0.75 }}>
        <svg viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none" aria-hidden="true">
          <marker id={tipId} orient="auto" markerUnits="userSpaceOnUse" overflow="visible">
            <polygon points="0,0 -6,-3 -6,3" />
          </marker>
          {arrows.map(({ from, to, path }) => (
            <path
              key={from + to}
              d={path}
              markerEnd={`url(#${tipId})`}
              data-selected={from === selected || to === selected}
              data-working={loadOf(from).rate > 0 && loadOf(to).rate > 0}
            />
          ))}
        </svg>
        {boxes.map(({ name, x, y }) =>
          box(name, {
            ...BOX,
            left: percent(x - BOX.width / 2, width),
            top: y - BOX.height / 2,
            width: percent(BOX.width, width),
          }),
        )}
      </div>
      <div className="actions">{unconnected.map((name) => box(name, BOX))}</div>
    </div>
  );
}
