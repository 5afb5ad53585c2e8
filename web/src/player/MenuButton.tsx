import type { LucideIcon } from "lucide-react";
import { useId } from "react";
import { Choice } from "../ui/fields";
import { IconButton } from "../ui/IconButton";
import type { Menu } from "./source";

interface MenuButtonProps {
  icon: LucideIcon;
  label: string;
  menu: Menu | undefined;
}

/** Appears only when there is something to choose. */
export function MenuButton({ icon, label, menu }: MenuButtonProps) {
  const popoverId = useId();
  if (!menu || menu.options.length < 2) return null;
  return (
    <>
      <IconButton icon={icon} label={label} popoverTarget={popoverId} />
      <div id={popoverId} className="player-menu" popover="auto">
        <fieldset>
          <legend>{label}</legend>
          {menu.options.map((option) => (
            <Choice
              key={option.id}
              type="radio"
              name={popoverId}
              label={option.label}
              checked={option.id === menu.selected}
              onChange={() => menu.select(option.id)}
            />
          ))}
        </fieldset>
      </div>
    </>
  );
}
