import type { Place } from "../reading";

const LOCATION_PREFIX = "playhouse:v1;page=";

/** The pages that are seen together with `page`, all counted from 0. The cover stands alone. */
export function spreadAt(page: number, count: number, double: boolean): number[] {
  if (page < 0 || page >= count) return [];
  if (!double || page === 0) return [page];
  const first = page % 2 === 1 ? page : page - 1;
  return first + 1 < count ? [first, first + 1] : [first];
}

export function placeOf(spread: number[], count: number): Place {
  return {
    location: `${LOCATION_PREFIX}${Math.min(...spread)}`,
    progress: (Math.max(...spread) + 1) / count,
  };
}

export function pageAt({ location, progress }: Place, count: number): number {
  const page = location.startsWith(LOCATION_PREFIX)
    ? Number.parseInt(location.slice(LOCATION_PREFIX.length), 10)
    : Math.round(progress * count) - 1;
  return Math.max(0, Math.min(page || 0, count - 1));
}
