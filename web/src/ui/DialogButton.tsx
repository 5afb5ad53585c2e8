import { type LucideIcon, X } from "lucide-react";
import { type ReactNode, type SyntheticEvent, useId, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { IconButton } from "./IconButton";
import { MenuItem } from "./Menu";

interface DialogButtonProps {
  icon: LucideIcon;
  /** Names both the button and the dialog. */
  label: string;
  iconOnly?: boolean;
  /** For one among the items of a `Menu`. */
  inMenu?: boolean;
  children: (close: () => void) => ReactNode;
}

function openAsModal(dialog: HTMLDialogElement | null) {
  dialog?.showModal();
  dialog?.querySelector("input")?.focus();
}

/** A button that opens a modal dialog, whose content starts afresh each time. */
export function DialogButton({ icon: Icon, label, iconOnly, inMenu, children }: DialogButtonProps) {
  const [open, setOpen] = useState(false);
  const content = useRef<HTMLDivElement>(null);
  const titleId = useId();
  // Closing the element, rather than only removing it, returns the focus to the button.
  const close = () => content.current?.closest("dialog")?.close();

  // React hands a dialog the closing of any dialog inside it too.
  function forget({ target, currentTarget }: SyntheticEvent) {
    if (target === currentTarget) setOpen(false);
  }

  const dialog = open && (
    <dialog ref={openAsModal} aria-labelledby={titleId} onClose={forget}>
      <div ref={content} className="stack">
        <header className="heading-row">
          <h2 id={titleId}>{label}</h2>
          <IconButton icon={X} label="Close" onClick={close} />
        </header>
        {children(close)}
      </div>
    </dialog>
  );

  if (inMenu) {
    // Inside the menu, the dialog would be hidden along with it.
    return (
      <>
        <MenuItem icon={Icon} label={label} onClick={() => setOpen(true)} />
        {createPortal(dialog, document.body)}
      </>
    );
  }
  return (
    <>
      {iconOnly ? (
        <IconButton icon={Icon} label={label} onClick={() => setOpen(true)} />
      ) : (
        <button type="button" className="button" onClick={() => setOpen(true)}>
          <Icon />
          {label}
        </button>
      )}
      {dialog}
    </>
  );
}
