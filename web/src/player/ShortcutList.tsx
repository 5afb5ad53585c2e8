import { Keyboard } from "lucide-react";
import { IconButton } from "../ui/IconButton";
import { SHORTCUT_LIST_ID, shortcuts } from "./shortcuts";

export function ShortcutList() {
  return (
    <>
      <IconButton
        className="icon-button wide-only"
        icon={Keyboard}
        label="Keys"
        popoverTarget={SHORTCUT_LIST_ID}
      />
      <section id={SHORTCUT_LIST_ID} className="shortcut-list" popover="auto" aria-label="Keys">
        <h2>Keys</h2>
        <dl>
          {shortcuts.map(({ label, shown }) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>
                {shown.map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </dd>
            </div>
          ))}
        </dl>
      </section>
    </>
  );
}
