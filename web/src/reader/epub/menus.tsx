import { AArrowDown, AArrowUp, ALargeSmall, TableOfContents } from "lucide-react";
import { formatShare } from "../../books/volumes";
import { IconButton } from "../../ui/IconButton";
import { Menu } from "../../ui/Menu";
import { Options } from "../Options";
import { THEME_NAMES, type ThemeName, TYPE_SIZES } from "./appearance";
import type { ContentsEntry } from "./outline";

interface ContentsMenuProps {
  contents: ContentsEntry[];
  current: ContentsEntry | undefined;
  onChoose: (target: string) => void;
}

export function ContentsMenu({ contents, current, onChoose }: ContentsMenuProps) {
  return (
    <Menu label="Contents" icon={TableOfContents}>
      <nav className="epub-contents" aria-label="Contents">
        {contents.length === 0 && <p className="muted">This book has no table of contents.</p>}
        {contents.map((entry) => (
          <button
            key={`${entry.depth} ${entry.target} ${entry.title}`}
            type="button"
            className="menu-item"
            style={{ paddingInlineStart: `${0.75 + entry.depth}rem` }}
            aria-current={entry === current}
            onClick={({ currentTarget }) => {
              currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
              onChoose(entry.target);
            }}
          >
            {entry.title}
          </button>
        ))}
      </nav>
    </Menu>
  );
}

interface TextMenuProps {
  size: number;
  onSize: (size: number) => void;
  theme: ThemeName;
  onTheme: (theme: ThemeName) => void;
}

export function TextMenu({ size, onSize, theme, onTheme }: TextMenuProps) {
  const resize = (step: number) => onSize(TYPE_SIZES[TYPE_SIZES.indexOf(size) + step] ?? size);
  return (
    <Menu label="Text settings" icon={ALargeSmall}>
      <div className="reader-settings stack">
        <fieldset>
          <legend>Type size</legend>
          <div className="reader-options">
            <IconButton icon={AArrowDown} label="Smaller type" onClick={() => resize(-1)} />
            <span aria-live="polite">{formatShare(size)}</span>
            <IconButton icon={AArrowUp} label="Larger type" onClick={() => resize(1)} />
          </div>
        </fieldset>
        <Options
          legend="Theme"
          values={THEME_NAMES}
          labels={{ light: "Light", sepia: "Sepia", dark: "Dark" }}
          value={theme}
          onChange={onTheme}
        />
      </div>
    </Menu>
  );
}
