import { ArrowDown, ArrowUp } from "lucide-react";
import { MenuItem } from "../ui/Menu";

interface MoveItemsProps {
  list: { id: string }[];
  index: number;
  /** As the server takes it: behind another entry, or else to the front. */
  onMove: (after: string | undefined) => void;
}

/** The menu items that move an entry of a queue or a playlist. */
export function MoveItems({ list, index, onMove }: MoveItemsProps) {
  const below = list[index + 1];
  return (
    <>
      {index > 0 && (
        <MenuItem icon={ArrowUp} label="Move up" onClick={() => onMove(list[index - 2]?.id)} />
      )}
      {below && <MenuItem icon={ArrowDown} label="Move down" onClick={() => onMove(below.id)} />}
    </>
  );
}
