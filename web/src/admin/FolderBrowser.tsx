import "./FolderBrowser.css";
import { ArrowRight, CornerLeftUp, Folder, type LucideIcon } from "lucide-react";
import { useRef, useState } from "react";
import { BrowseFoldersDocument } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { Field } from "../ui/fields";
import { IconButton } from "../ui/IconButton";
import { Loaded } from "../ui/states";

/** A form field for a folder on the server, which can be typed or browsed to. */
export function FolderBrowser({ name }: { name: string }) {
  const [opened, setOpened] = useState<string>();
  const [typed, setTyped] = useState<string>();
  const list = useRef<HTMLDivElement>(null);
  const listing = useApiQuery(BrowseFoldersDocument, { path: opened });
  const path = typed ?? listing.data?.browseFolders.path ?? opened ?? "";

  function open(folder: string) {
    setOpened(folder || undefined);
    setTyped(undefined);
  }

  const entry = (Icon: LucideIcon, label: string, folder: string) => (
    <button
      key={folder}
      type="button"
      onClick={() => {
        open(folder);
        // This button is about to go, and would take the keyboard's place with it.
        list.current?.focus();
      }}
    >
      <Icon className="muted" />
      {label}
    </button>
  );

  return (
    <div className="folder-browser">
      <Field
        label="Folder on the server"
        name={name}
        value={path}
        autoComplete="off"
        autoCapitalize="none"
        spellCheck={false}
        accessory={<IconButton icon={ArrowRight} label="Open" onClick={() => open(path)} />}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          open(path);
        }}
      />
      <div className="folder-list" ref={list} tabIndex={-1}>
        {listing.isError && entry(CornerLeftUp, "Start again", "")}
        <Loaded query={listing}>
          {({ browseFolders: { parent, folders } }) => (
            <>
              {parent && entry(CornerLeftUp, "Up one level", parent)}
              {folders.map((folder) => entry(Folder, folder.name, folder.path))}
              {folders.length === 0 && <p className="muted">There are no folders in here.</p>}
            </>
          )}
        </Loaded>
      </div>
    </div>
  );
}
