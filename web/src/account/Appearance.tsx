import { useState } from "react";
import { Choice } from "../ui/fields";
import { Section } from "../ui/Section";

/** Read by public/theme.js. */
const STORAGE_KEY = "playhouse.theme";
const THEMES = [
  { theme: null, label: "Like the system" },
  { theme: "dark", label: "Dark" },
  { theme: "light", label: "Light" },
];

export function Appearance() {
  const [chosen, setChosen] = useState(() => localStorage.getItem(STORAGE_KEY));

  function choose(theme: string | null) {
    if (theme) localStorage.setItem(STORAGE_KEY, theme);
    else localStorage.removeItem(STORAGE_KEY);
    // The browser tells only the other tabs.
    window.dispatchEvent(new StorageEvent("storage", { key: STORAGE_KEY }));
    setChosen(theme);
  }

  return (
    <Section className="card" title="Appearance" description="For this browser only.">
      <fieldset>
        <legend>Theme</legend>
        <div className="choices">
          {THEMES.map(({ theme, label }) => (
            <Choice
              key={label}
              type="radio"
              name="theme"
              label={label}
              checked={theme === chosen}
              onChange={() => choose(theme)}
            />
          ))}
        </div>
      </fieldset>
    </Section>
  );
}
