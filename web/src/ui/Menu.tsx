import "./Menu.css";
import { Ellipsis, type LucideIcon } from "lucide-react";
import { type ComponentProps, type ReactNode, useId, useState } from "react";
import { IconButton } from "./IconButton";

interface MenuProps {
  label: string;
  icon?: LucideIcon;
  /** Made when the menu is first opened, so a long list pays nothing for its rows' menus. */
  children: ReactNode;
}

/** A button that opens a small panel, usually of `MenuItem`s. */
export function Menu({ label, icon = Ellipsis, children }: MenuProps) {
  const id = useId();
  const [wasOpened, setWasOpened] = useState(false);
  return (
    <>
      <IconButton icon={icon} label={label} popoverTarget={id} onClick={() => setWasOpened(true)} />
      <div id={id} className="menu" popover="auto">
        {wasOpened && children}
      </div>
    </>
  );
}

interface MenuItemProps extends ComponentProps<"button"> {
  icon: LucideIcon;
  label: string;
}

export function MenuItem({ icon: Icon, label, onClick, ...button }: MenuItemProps) {
  return (
    <button
      type="button"
      className="menu-item"
      onClick={(event) => {
        event.currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
        onClick?.(event);
      }}
      {...button}
    >
      <Icon />
      {label}
    </button>
  );
}
