export interface Figure {
  value: number;
  unit: "ms" | "MB" | "/s" | "MB/s" | "%";
}

export const ms = (value: number): Figure => ({ value, unit: "ms" });
export const megabytes = (value: number): Figure => ({ value, unit: "MB" });
export const perSecond = (value: number): Figure => ({ value, unit: "/s" });

/** A bound on the ratio, or on Playhouse's figure if there is no baseline. */
type Target = { atLeast: number } | { atMost: number };

interface Row {
  work: string;
  ours: Figure;
  baseline?: { name: string; value: number };
  /** The ratio is ours to theirs, unless this turns it into "times as fast". */
  asSpeed?: boolean;
  target?: Target;
}

const rounded = (value: number) =>
  value.toLocaleString("en", { maximumSignificantDigits: 3, useGrouping: true });

function show({ value, unit }: Figure) {
  if (unit === "ms" && value >= 1000) return `${rounded(value / 1000)} s`;
  return `${rounded(value)}${/^[/%]/.test(unit) ? "" : " "}${unit}`;
}

function judge(value: number, target: Target, spell: (bound: number) => string) {
  const [isMet, bound] =
    "atLeast" in target
      ? [value >= target.atLeast, `at least ${spell(target.atLeast)}`]
      : [value <= target.atMost, `at most ${spell(target.atMost)}`];
  return isMet ? bound : `**missed**: ${bound}`;
}

/** Prints a row of the table. */
export function report({ work, ours, baseline, asSpeed, target }: Row) {
  const inUnit = (value: number) => show({ ...ours, value });
  const cells = [work, show(ours)];
  if (baseline) {
    const ratio = asSpeed ? baseline.value / ours.value : ours.value / baseline.value;
    cells.push(`${baseline.name}: ${inUnit(baseline.value)}`);
    cells.push(`${rounded(ratio)}${asSpeed ? " times as fast" : ""}`);
    cells.push(target ? judge(ratio, target, rounded) : "");
  } else {
    cells.push("", "", target ? judge(ours.value, target, inUnit) : "");
  }
  console.log(`| ${cells.join(" | ")} |`);
}
