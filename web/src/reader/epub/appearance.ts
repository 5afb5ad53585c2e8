import type { IEpubPreferences } from "@readium/navigator";

export const TYPE_SIZES = [0.8, 0.9, 1, 1.15, 1.3, 1.5, 1.75, 2, 2.5];
export const THEME_NAMES = ["light", "sepia", "dark"] as const;
export type ThemeName = (typeof THEME_NAMES)[number];

/** On white, a book keeps its own colours. epub.css gives the bars the same backgrounds. */
const THEMES: Record<ThemeName, IEpubPreferences> = {
  light: { backgroundColor: null, textColor: null, linkColor: null, visitedColor: null },
  sepia: {
    backgroundColor: "#f6eedc",
    textColor: "#3b2f22",
    linkColor: "#a3401c",
    visitedColor: "#a3401c",
  },
  dark: {
    backgroundColor: "#121011",
    textColor: "#ddd6d3",
    linkColor: "#ff7259",
    visitedColor: "#ff7259",
  },
};

export const systemTheme = (): ThemeName =>
  matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark";

export function toPreferences(theme: ThemeName, fontSize: number): IEpubPreferences {
  return {
    ...THEMES[theme],
    fontSize,
    pageGutter: 24,
    optimalLineLength: 58,
    maximalLineLength: 72,
  };
}
