import { formatRuntime } from "../../format";
import { SAMPLE_MS, SAMPLES_KEPT } from "./useActivity";

const WIDTH = SAMPLES_KEPT - 1;
const HEIGHT = 20;

interface PlotProps {
  label: string;
  /** One for each sample, the newest last. */
  values: number[];
  format: (value: number) => string;
  isAlarming?: boolean;
}

/** A figure as it is now, over a plot of its recent past. */
export function Plot({ label, values, format, isAlarming }: PlotProps) {
  const peak = Math.max(0, ...values);
  const left = SAMPLES_KEPT - values.length;
  const line = values
    .map((value, index) => `${left + index},${HEIGHT * (1 - value / (peak || 1))}`)
    .join(" ");
  return (
    <figure className="card plot" data-alarming={isAlarming}>
      <figcaption>{label}</figcaption>
      <strong>{format(values.at(-1) ?? 0)}</strong>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
        <polygon points={`${left},${HEIGHT} ${line} ${WIDTH},${HEIGHT}`} />
        <polyline points={line} />
      </svg>
      <small>
        <span>Last {formatRuntime((WIDTH * SAMPLE_MS) / 1000)}</span>
        <span>Peak {format(peak)}</span>
      </small>
    </figure>
  );
}
